"""The OpenAPI document, derived from the routes and the rule sets."""
