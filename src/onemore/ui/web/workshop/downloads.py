"""A file for the browser to save."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

_KINDS = {
    ".pdf": "application/pdf",
    ".md": "text/markdown",
    ".csv": "text/csv",
    ".json": "application/json",
    ".toml": "application/toml",
    ".onemore": "application/vnd.sqlite3",
}


def download(name: str, content: str | bytes) -> Response:
    return Response(content, headers=_headers(name))


def download_from(name: str, path: Path, folder: TemporaryDirectory[str]) -> Response:
    """A file that may be large, sent a part at a time. Its folder is then removed."""

    def parts() -> Iterator[bytes]:
        with folder, path.open("rb") as opened:
            yield from iter(lambda: opened.read(1 << 20), b"")

    size = {"Content-Length": str(path.stat().st_size)}
    return StreamingResponse(parts(), headers=_headers(name) | size)


def _headers(name: str) -> dict[str, str]:
    """The name may be anyone's text. RFC 6266 has it twice: in plain letters, and whole."""
    name = re.sub(r"[/\\]", "-", name)
    plain = re.sub(r"[^\w .-]", "_", name, flags=re.ASCII)
    saved_as = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    kind = _KINDS[PurePath(f"_{name}").suffix]
    charset = "; charset=utf-8" * kind.startswith("text/")
    return {"Content-Disposition": saved_as, "Content-Type": kind + charset}
