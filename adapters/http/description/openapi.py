"""The OpenAPI 3.1 document, derived from the routes and the rule sets."""

import inspect
import re
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fatelog.engine.api import Entry

from .. import limits, problems
from ..context import HOST_COOKIE, PAGE_HEADER, PLAYER_HEADER, SEAT_COOKIE, USER_HEADER
from ..problems import Problem
from ..routes import reading
from ..routes.stream import EVENTS
from ..routing import CAMPAIGN, JSON, Route
from .schemas import Schema, Schemas, parameters, ref

_ABOUT = (
    "One campaign, many front ends. Errors are application/problem+json. A body may have "
    f"{limits.BODY_BYTES:,} bytes, unless it is a file, and {limits.NESTING} levels of nesting. A token may "
    f"have {limits.STREAMS} streams open and, unless the host says otherwise, make {limits.RATE} requests a second."
)
_COOKIE = f"For this server's own pages. Anything but a GET also needs `{PAGE_HEADER}: 1`."
_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "From `fatelog invite`. It opens one campaign.",
    },
    "hostToken": {"type": "http", "scheme": "bearer", "description": "From `fatelog serve`."},
    "cookie": {"type": "apiKey", "in": "cookie", "name": SEAT_COOKIE, "description": _COOKIE},
    "hostCookie": {"type": "apiKey", "in": "cookie", "name": HOST_COOKIE, "description": _COOKIE},
}
_SECURITY = {"seat": ("token", "cookie"), "host": ("hostToken", "hostCookie"), "gm": _SCHEMES, "nothing": ()}
_FAILURES = {
    400: "The request is malformed, or a name in it is ambiguous.",
    401: "There is no token, or it does not open this.",
    403: "This seat may not do that.",
    404: "Nothing that this viewer can see has that name.",
    409: "The table has moved on.",
    413: "The request is past a limit on size or nesting.",
    422: "The rules refuse it.",
    429: "The token is past its limit on rate or on streams.",
    503: "The store cannot be used just now.",
}
_PLACES = {"name": "The campaign's name.", "thing": "A name, a unique beginning of one, or an id."}
_RELAYED = {
    PLAYER_HEADER: "With a relay's token, the seated player to act for, percent-encoded.",
    USER_HEADER: "In place of that, the outside user's id that their seat carries.",
}
_VIEWS = (reading.view.opt["route"], reading.named_view.opt["route"])


def document(routes: Sequence[Route]) -> Schema:
    schemas = Schemas()
    replies = {each.function: each.hints["return"] for each in routes if _answers_in_json(each)}
    bodies = {each.function: each.hints["body"] for each in routes if "body" in each.hints}
    given = dict(zip(replies, schemas.given([*replies.values(), Entry, Problem]), strict=False))
    taken = dict(zip(bodies, schemas.taken(bodies.values()), strict=True))
    paths: dict[str, Schema] = {}
    for each in routes:
        if each not in _VIEWS:
            operation = _operation(each, each.path, given.get(each.function), taken.get(each.function))
            paths.setdefault(_template(each.path), {})[each.method.lower()] = operation
    paths |= {_template(path): {"get": operation} for path, operation in _views(schemas)}
    failures = {
        _failure(status): {"description": about, "content": {problems.MEDIA_TYPE: {"schema": ref("Problem")}}}
        for status, about in _FAILURES.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "fatelog", "version": version("fatelog"), "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": schemas.finished(), "responses": failures, "securitySchemes": _SCHEMES},
    }


def _views(schemas: Schemas) -> Iterator[tuple[str, Schema]]:
    for route, views, thing in zip(
        _VIEWS, (schemas.views, schemas.named_views), ("", "/{thing}"), strict=True
    ):
        for word, options in views.items():
            path = f"{CAMPAIGN}/{reading.collection(word) if thing else word}{thing}"
            about = {
                "operationId": f"show_{word}",
                "summary": f"The `{word}` view, in rule sets that have one.",
            }
            yield path, _operation(route, path, {"anyOf": options}, None) | about


def _operation(route: Route, path: str, reply: Schema | None, body: Schema | None) -> Schema:
    summary, _, more = (inspect.getdoc(route.function) or "").partition("\n\n")
    found: Schema = {
        "operationId": route.function.__name__,
        "summary": " ".join(summary.split()),
        **({"description": more} if more else {}),
        "security": [{name: []} for name in _SECURITY[route.needs]],
        "parameters": list(_parameters(route, path)),
        "responses": {str(route.status): _success(route, reply)},
    }
    if route.hints.get("body") is bytes:
        about = f"A file of up to {route.body_bytes:,} bytes."
        found["requestBody"] = {
            "required": True,
            "description": about,
            "content": {"application/octet-stream": {}},
        }
    elif body:
        found["requestBody"] = {"required": True, "content": {JSON: {"schema": body}}}
    for status in _failures(route):
        found["responses"][str(status)] = {"$ref": f"#/components/responses/{_failure(status)}"}
    return found


def _parameters(route: Route, path: str) -> Iterator[Schema]:
    for name in re.findall(r"{(\w+)", path):
        about = {"description": _PLACES[name]} if name in _PLACES else {}
        yield {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "string", "minLength": 1},
            **about,
        }
    for argument, place in (("query", "query"), ("headers", "header")):
        yield from parameters(route.hints[argument], place) if argument in route.hints else ()
    for name, text in _RELAYED.items() if route.needs in ("seat", "gm") else ():
        yield {
            "name": name,
            "in": "header",
            "required": False,
            "description": text,
            "schema": {"type": "string"},
        }


def _success(route: Route, reply: Schema | None) -> Schema:
    content: dict[str, Any] = {kind: {} for kind in route.media_types}
    if reply is not None:
        content[JSON] = {"schema": reply}
    if EVENTS in content:
        data = {"type": "string", "contentMediaType": JSON, "contentSchema": ref("Entry")}
        # OpenAPI 3.1 cannot describe the items of a stream. This is how 3.2 does.
        content[EVENTS] = {
            "schema": {"type": "string"},
            "x-itemSchema": {"type": "object", "properties": {"id": {"type": "string"}, "data": data}},
        }
    return {"description": HTTPStatus(route.status).phrase} | (
        {} if route.status == 204 else {"content": content}
    )


def _failures(route: Route) -> list[int]:
    if route.needs == "nothing":
        return [503]
    found = {401, 429, 503} | ({403} if route.method != "GET" else set())
    if route.needs != "host" or "{name" in route.path:
        found |= {400, 403, 404}
    if route.hints.keys() & {"body", "query"}:
        found |= {400, 413, 422}
    if route.needs != "host" and ("body" in route.hints or EVENTS in route.media_types):
        found.add(409)
    if route.method == "DELETE" and route.needs == "host":
        found.add(409)
    return sorted(found)


def _answers_in_json(route: Route) -> bool:
    return route.status != 204 and route.media_types == (JSON,)


def _failure(status: int) -> str:
    return f"Problem{status}"


def _template(path: str) -> str:
    return re.sub(r":\w+}", "}", path)
