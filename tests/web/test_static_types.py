"""What the server does the same on any machine."""

import mimetypes
from pathlib import Path

import onemore
from tests.web.serving import serving_here

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def test_a_remapped_registry_changes_no_static_files_type(tmp_path):
    files = {one.suffix: one.name for one in Path(onemore.__file__).parent.rglob("static/*.*")}
    for suffix in files:
        mimetypes.add_type("text/plain", suffix)
    with serving_here(tmp_path / "c.onemore") as server:
        for suffix, name in files.items():
            sent = server.request("GET", f"/static/{name}").headers["content-type"]
            assert sent.startswith(TYPES[suffix])
