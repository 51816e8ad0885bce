"""The web table: pages that hold no game data, and the scripts that draw it from the HTTP API."""
