"""Checking requests against Discord's OpenAPI description, if FATELOG_DISCORD_SPEC names a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema_rs


def check_requests(requests):
    if path := os.environ.get("FATELOG_DISCORD_SPEC"):
        for request in requests:
            validator = _validator(path, request.method.lower(), _route(path, request.path))
            if validator:
                validator.validate(_ids_as_text(request.json))


@cache
def _spec(path):
    return json.loads(Path(path).read_text("utf-8"))


def _route(path, requested):
    fitting = (
        each for each in _spec(path)["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), requested)
    )
    return min(fitting, key=lambda each: each.count("{"))


@cache
def _validator(path, method, route):
    body = _spec(path)["paths"][route][method].get("requestBody")
    schema = body and body["content"]["application/json"]["schema"]
    return schema and jsonschema_rs.Draft202012Validator({**schema, "components": _spec(path)["components"]})


def _ids_as_text(value):
    """The description has ids as text. discord.py sends some as numbers, whatever the bot does."""
    if isinstance(value, dict):
        return {key: _ids_as_text(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_ids_as_text(each) for each in value]
    return str(value) if isinstance(value, int) and value > 2**53 else value
