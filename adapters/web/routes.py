"""The pages and their files. They are the same for everybody, so they need no token."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

_HERE = Path(__file__).parent
# In the order of their own names, which is the order in which stylesheets override one another.
_STATIC = {
    f"{path.parent.name}/{path.name}": path
    for path in sorted((_HERE / "static").glob("*/*"), key=lambda path: (path.name, path))
}
# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "connect")),
    "img-src 'self' blob:",  # A portrait is fetched with the seat's token, and then shown.
    *(f"{directive} 'none'" for directive in ("base-uri", "form-action", "frame-ancestors")),
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


@cache
def _content(name: str) -> tuple[bytes, str]:
    """A static file or a rendered page, with its ETag."""
    if name in _STATIC:
        body = _STATIC[name].read_bytes()
    else:
        pages = Environment(
            loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined
        )
        body = pages.get_template(name).render(files=list(_STATIC)).encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'


def _respond(request: Request[Any, Any, Any], name: str) -> Response[bytes]:
    body, tag = _content(name)
    unchanged = tag in request.headers.get("If-None-Match", "")
    return Response(
        b"" if unchanged else body,
        status_code=304 if unchanged else 200,
        media_type=_MEDIA[Path(name).suffix],
        headers={**_HEADERS, "ETag": tag},
    )


def _page(path: str, template: str) -> HTTPRouteHandler:
    @get(path, name=template, include_in_schema=False)
    async def page(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _respond(request, template)

    return page


@get("/static/{folder:str}/{name:str}", include_in_schema=False)
async def static(request: Request[Any, Any, Any]) -> Response[bytes]:
    if (name := "{folder}/{name}".format_map(request.path_params)) not in _STATIC:
        raise NotFoundException
    return _respond(request, name)


ROUTES = [
    _page("/", "home.html"),
    _page("/host", "host.html"),
    _page("/join/{campaign:str}", "join.html"),
    _page("/table/{campaign:str}", "table.html"),
    _page("/screen/{campaign:str}", "screen.html"),
    static,
]
