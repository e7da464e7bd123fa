import pytest

from tests.maps.samples import KEY, MARKS, VAULT, saved, stripes
from tests.support import give, new_host


@pytest.fixture
def host(tmp_path, monkeypatch):
    """In a folder with `key.md`, `stripes.png` and `vault.json`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.md").write_text(KEY)
    (tmp_path / "vault.json").write_text(VAULT)
    (tmp_path / "stripes.png").write_bytes(saved(stripes()))
    with new_host(tmp_path, "pulque") as host:
        yield host


@pytest.fixture
def cellars(host):
    """With a marked picture, not yet shared."""
    give(host, "sample", "adventure import key.md", "map add stripes.png", *MARKS)
    return host
