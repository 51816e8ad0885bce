"""The names of downloaded files."""

import re
from urllib.parse import quote


def disposition(*parts: str, extension: str, inline: bool = False) -> dict[str, str]:
    """The header that names a file after these parts (RFC 6266). A file system may refuse what is left out."""
    words = (re.sub(r'[\s\\/:*?"<>|%\x00-\x1f\x7f]+', " ", part).strip(" .") for part in parts)
    stem = " - ".join(each[:60].rstrip() for each in words if each) or "campaign"
    plain = re.sub(r"[^ -~]", "_", stem)
    names = f"filename=\"{plain}.{extension}\"; filename*=UTF-8''{quote(stem, safe='')}.{extension}"
    return {"Content-Disposition": f"{'inline' if inline else 'attachment'}; {names}"}
