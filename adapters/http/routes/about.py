"""The routes that need no token: the server's health, and the API's description."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from jinja2 import Environment, StrictUndefined
from litestar import Response
from msgspec import Struct

from fatelog.engine.api.stores import check_health

from ..context import RequestContext
from ..description.openapi import document
from ..description.schemas import name_of
from ..routing import Route, route

_PAGE = Path(__file__).parents[1] / "templates" / "docs.html"


class Health(Struct, frozen=True):
    status: Literal["ok"] = "ok"


@route("GET", "/healthz", needs="nothing")
def health(context: RequestContext) -> Health:
    """Whether this process can read its store."""
    check_health(context.server.store)
    return Health()


@route("GET", "/openapi.json", needs="nothing")
def openapi(context: RequestContext) -> msgspec.Raw:
    """The OpenAPI 3.1 document."""
    return msgspec.Raw(_described(context.request.app.state.routes))


@route("GET", "/docs", needs="nothing", media_types=("text/html",))
def docs(context: RequestContext) -> Response[str]:
    """The same, as a page that loads nothing else."""
    policy = {
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    }
    return Response(_page(context.request.app.state.routes), media_type="text/html", headers=policy)


@cache
def _described(routes: tuple[Route, ...]) -> bytes:
    return msgspec.json.encode(document(routes))


@cache
def _page(routes: tuple[Route, ...]) -> str:
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = templates.from_string(_PAGE.read_text("utf-8"))
    return page.render(api=msgspec.json.decode(_described(routes)), name_of=name_of)


ROUTES = [health, openapi, docs]
