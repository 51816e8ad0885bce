"""The HTTP API and its live stream. docs/http.md is its guide."""
