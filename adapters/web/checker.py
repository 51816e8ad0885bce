"""The archive checker: one HTML file, made of the modules that the web table's witness uses."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Template

_HERE = Path(__file__).parent
_MODULES = ("audit/sha256.js", "audit/chain.js", "audit/archive.js", "pages/checker.js")
"""Each after those that it imports. A page that is opened from a file cannot import, so they share one scope."""


@cache
def checker_page() -> str:
    sources = "\n".join((_HERE / "static" / name).read_text("utf-8") for name in _MODULES)
    script = "\n" + re.sub(
        r"^(import .*\n|export |// @ts-check\n|/\*\* @import .*\n)", "", sources, flags=re.M
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    page: Template = Template(
        (_HERE / "templates/checker.html").read_text("utf-8"), keep_trailing_newline=True
    )
    return page.render(script=script, script_hash=f"sha256-{digest}")
