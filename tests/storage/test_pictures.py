"""A campaign's pictures go wherever it goes, within a limit, and one's damage costs only itself."""

import io
import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from onemore.app import Host, campaigns
from onemore.app.tools.maps import store_map
from onemore.engine.world.maps import all_maps, maps_of
from onemore.engine.world.pictures import Encoded, Picture
from onemore.errors import Illegal, Refused, Unknown
from onemore.formats.maps.found import FoundMap
from onemore.formats.pictures import as_bytes, encoded
from onemore.storage import backups, copies, file, pictures
from onemore.storage.backups import back_up, backups_of
from onemore.storage.exporting import campaign_json, export_parts
from tests.storage.games import contents, opened
from tests.support import ROOT, give

PAGE = 4096
NEW = Path("new.onemore")


def noise(seed):
    """About 12 KB, so that it has pages of its own."""
    return encoded(Image.frombytes("RGB", (64, 64), Random(seed).randbytes(64 * 64 * 3)))


A, B, C, D = map(noise, range(4))


def add(host, new, name="Map"):
    store_map(host, FoundMap(name, picture=new))


def remove(host, *names):
    for name in names:
        give(host, f"map remove {[it.name for it in maps_of(host.world).values()].index(name) + 1}")


def held(path):
    """The bytes of each picture that the file has."""
    return {data for _, data in contents(path, ["pictures"])["pictures"] if data}


def data_of(*some):
    return {one.data for one in some}


def run(path, line):
    with Host(Path(path)) as host:
        return host.run(line)


@pytest.fixture
def mapped(host):
    """A is in use, only undo brings back B, and only redo C."""
    give(host, "sample", "adventure start")
    for new, name in ((A, "Cellars"), (B, "Attic")):
        add(host, new, name)
    remove(host, "Attic")
    add(host, C, "Tower")
    give(host, "undo")
    return host


def check_whole(path):
    with opened(path) as host:
        give(host, "doctor")
        for lines, new in ((["redo"], C), (["undo", "undo"], B), ([], A)):
            give(host, "show", *lines)
            assert new.picture in [one.picture for one in all_maps(host.world).values()]
            assert pictures.bytes_of(host.campaign, new.picture) == new.data


def exported(host):
    give(host, "export all.json")
    assert run(NEW, "import all.json").error == ""


def saved_again(host):
    Path("all.json").write_text(json.dumps(json.loads(campaign_json(host.campaign)), indent=1))
    assert run(NEW, "import all.json").error == ""


def restored(host):
    back_up(host.path)
    host.campaign.db.execute("DELETE FROM pictures")
    give(host, "note later", "backups restore 1")
    shutil.copy(host.path, NEW)


def uploaded(host, command="backup"):
    give(host, f"{command} up.json")
    campaigns.import_upload(Path("up.json"), NEW, "Theirs")


WAYS = {
    "export": exported,
    "an export saved again": saved_again,
    "backup": lambda host: give(host, f"backup {NEW}"),
    "restore": restored,
    "copy": lambda host: copies.copy_as(host.path, NEW, "Copy"),
    "rescue": lambda host: give(host, f"doctor --rescue {NEW}"),
    "uploaded file": uploaded,
    "uploaded export": lambda host: uploaded(host, "export"),
}


@pytest.mark.parametrize("way", WAYS)
def test_pictures_go_with_the_campaign_with_those_for_undo_and_redo(mapped, way):
    WAYS[way](mapped)
    check_whole(NEW)


def test_a_pages_pictures_go_too_when_one_has_replaced_another(host):
    for new in (A, B):
        Path("p.png").write_bytes(new.data)
        give(host, f"journal write Nan --text '{'Eels. ' * 50}' --picture p.png")
    exported(host)
    assert held(NEW) == data_of(A, B)
    host.campaign.db.execute("DELETE FROM pictures")
    assert "of 'Nan'. There is damage to 1 picture kept only for undo" in host.run("doctor").error


def test_a_copy_has_every_row_of_every_table(played):
    give(played, "adventure start")
    add(played, A)
    played.run("show", key="asked")
    give(played, f"backup {NEW}")
    tables = played.campaign.db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    names = [name for (name,) in tables]
    assert contents(NEW, names) == contents(played.path, names)


@pytest.mark.parametrize("number", [1, 2])
def test_an_old_campaign_takes_pictures(host, number):
    old = Path(shutil.copyfile(ROOT / f"tests/formats/{number}/pulque.onemore", "old"))
    with opened(old) as migrated:
        give(migrated, "adventure start")
        add(migrated, A)
        give(migrated, "doctor", "backup copy", "export all.json")
    assert run(NEW, "import all.json").ok and run("copy", "doctor").ok
    old.write_bytes(bytes(PAGE) + old.read_bytes()[PAGE:])
    assert run(old, "doctor --rescue saved").ok
    assert held(NEW) == held("copy") == held("saved") == {A.data}


def test_a_picture_is_stored_once_and_outside_the_history(mapped):
    size = mapped.path.stat().st_size
    for _ in range(5):
        add(mapped, A)
    assert mapped.path.stat().st_size - size < len(A.data)


@pytest.fixture
def tight(host, monkeypatch):
    """With room for three pictures, and those three in use."""
    monkeypatch.setattr(pictures, "MAX_TOTAL", len(A.data) * 7 // 2)
    give(host, "adventure start")
    for new, name in ((A, "A"), (B, "B"), (C, "C")):
        add(host, new, name)
    return host


def test_past_the_limit_it_is_refused_until_one_is_removed(tight):
    before = tight.path.read_bytes()
    with pytest.raises(Illegal, match="remove a map"):
        add(tight, D)
    assert tight.path.read_bytes() == before
    add(tight, A, "A again")
    remove(tight, "A", "C", "B")
    add(tight, D)
    assert held(tight.path) == data_of(A, B, D)  # A is in use, and C was removed before B


def test_undo_to_a_picture_that_made_way_leaves_a_sound_campaign(tight):
    remove(tight, "B")
    add(tight, D)
    give(tight, "undo", "undo")
    with pytest.raises(Unknown, match="add it again"):
        pictures.bytes_of(tight.campaign, B.picture)
    assert "picture of 'B' is gone" in give(tight, "doctor").log[1]
    for line in ("export all.json", "backup copy"):
        assert "lacks 1 picture" in give(tight, line).log[1]
    assert "lacks 1 picture" in run(NEW, "import all.json").log[1] and run(NEW, "doctor").ok
    add(tight, B)
    assert held(tight.path) == data_of(A, B, C) and len(give(tight, "doctor").log) == 1


def test_one_commands_pictures_make_no_way_for_each_other(tight):
    remove(tight, "A")
    with pytest.raises(Illegal, match="no room"), tight.campaign.writing():
        for new in (D, noise(9)):
            pictures.keep(tight.campaign, new)
    assert held(tight.path) == data_of(A, B, C)


def test_a_refusal_that_is_remembered_under_its_key_drops_nothing(tight, monkeypatch):
    def refuse(*_):
        raise Illegal("No.")

    remove(tight, "A")
    Path("d.png").write_bytes(D.data)
    monkeypatch.setattr("onemore.app.tools.maps.record_prep", refuse)
    assert tight.run("map add d.png", key="once").error == "No."
    assert held(tight.path) == data_of(A, B, C)


def test_words_that_look_like_a_picture_keep_none(tight):
    remove(tight, "A")
    give(tight, "sample", ["note", "Ana", f'"digest":"{A.picture.digest}"'])
    add(tight, D)
    assert held(tight.path) == data_of(B, C, D)


def flip(host):
    data = host.path.read_bytes()
    host.path.write_bytes(data.replace(A.data[-200:-180], bytes(20)))


def lose_a_page(host):
    data = bytearray(host.path.read_bytes())
    start = data.index(A.data[6000:6020]) // PAGE * PAGE
    data[start : start + PAGE] = bytes(PAGE)
    host.path.write_bytes(data)


def delete(host):
    host.campaign.db.execute("DELETE FROM pictures WHERE digest = ?", (A.picture.digest,))


@pytest.mark.parametrize("damage", [flip, lose_a_page, delete])
def test_a_damaged_picture_costs_only_itself(mapped, damage):
    damage(mapped)
    with pytest.raises(Refused, match="damaged"):
        pictures.bytes_of(mapped.campaign, A.picture)
    assert "damage to the picture of 'Cellars'" in mapped.run("doctor").error
    give(mapped, "note on", "backup copy", "export all.json")
    lost = give(mapped, "doctor --rescue saved").result["lost"]
    assert lost == ["The picture of 'Cellars'."] and run(NEW, "import all.json").ok
    back_up(mapped.path)
    for path in ("copy", "saved", NEW, backups_of(mapped.path)[0].path):
        assert held(path) == data_of(B, C) and run(path, "doctor").ok
        assert contents(path) == contents(mapped.path)


@pytest.mark.parametrize("damage", [flip, lose_a_page, delete])
def test_a_backup_that_has_it_whole_mends_it(mapped, damage, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    back_up(mapped.path)
    damage(mapped)
    give(mapped, "note on")
    back_up(mapped.path)
    (latest,) = backups_of(mapped.path)
    assert give(mapped, "doctor --rescue saved").result["lost"] == []
    assert held(latest.path) == held("saved") == data_of(A, B, C)
    give(mapped, "backups restore 2", "doctor")


def test_a_damaged_backup_is_mended_from_the_campaign_as_it_is_restored(mapped):
    back_up(mapped.path)
    flip(backups_of(mapped.path)[0])
    give(mapped, "backups restore 1")
    check_whole(mapped.path)


@pytest.mark.parametrize("damage", [flip, delete])
def test_adding_it_again_mends_it(mapped, damage):
    damage(mapped)
    add(mapped, A)
    give(mapped, "doctor")


@pytest.mark.parametrize("name", ["sqlite_master", "pictures", "sqlite_autoindex_pictures_1"])
def test_a_rescue_finds_pictures_that_nothing_points_to(mapped, name):
    more = [noise(seed) for seed in range(10, 60)]
    for new in more[:-3]:
        add(mapped, new)
    query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
    (page,) = mapped.campaign.db.execute(query, (name,)).fetchone() or (1,)
    with mapped.path.open("r+b") as raw:
        raw.seek((page - 1) * PAGE)
        raw.write(bytes(PAGE))
    assert not run(mapped.path, "doctor").ok and run(mapped.path, f"doctor --rescue {NEW}").ok
    assert held(NEW) == data_of(A, B, C, *more[:-3]) and run(NEW, "doctor").ok
    if "index" in name:
        assert run(mapped.path, "backup copy").ok and held("copy") == held(NEW)


def forged(host, data=A.data, size=(64, 64), digest=""):
    """The refusal of an export that has this as its only picture."""
    give(host, "adventure start")
    add(host, Encoded(Picture(digest or pictures.digest_of(data), *size), data))
    give(host, "undo")
    document = json.loads(campaign_json(host.campaign))
    document["pictures"] = {digest or pictures.digest_of(data): b64encode(data).decode()}
    return refused(document)


def refused(document):
    Path("all.json").write_text(json.dumps(document))
    error = run(NEW, "import all.json").error
    assert not NEW.exists()
    return error


def gif():
    Image.new("RGB", (64, 64)).save(made := io.BytesIO(), "GIF")
    return made.getvalue()


@pytest.mark.parametrize(
    ("forgery", "words"),
    [
        ({"digest": "0" * 64}, "is damaged; take its line out"),
        ({"digest": "../x"}, "64 hexadecimal digits"),
        ({"size": (64, 63)}, "is 64 by 64, and not 64 by 63"),
        ({"size": (8000, 8000)}, "at most 12 megapixels"),
        ({"size": (9000, 1)}, "from 1 to 8,192"),
        ({"data": b"<svg onload='x'/>"}, "isn't a whole PNG or JPEG"),
        ({"data": gif()}, "isn't a whole PNG or JPEG"),
        ({"data": A.data[:5000]}, "isn't a whole PNG or JPEG"),
        ({"data": as_bytes(Image.open(io.BytesIO(A.data)), "JPEG")[:3000]}, "isn't a whole"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_an_exports_picture_must_be_what_it_says(host, forgery, words):
    assert words in forged(host, **forgery)


def test_an_exports_pictures_are_checked_as_a_whole(mapped, monkeypatch):
    document, a = json.loads(campaign_json(mapped.campaign)), A.picture.digest
    for given, words in (
        ([], "pictures: Expected an object"),
        ({a: 7}, "base64"),
        ({a: "not base64 é"}, "base64"),
        ({D.picture.digest: b64encode(D.data).decode()}, "Nothing in the campaign has"),
    ):
        assert words in refused(document | {"pictures": given})
    monkeypatch.setattr(pictures, "MAX_TOTAL", sum(map(len, data_of(A, B, C))) - 1)
    assert "MB of pictures at most" in refused(document)
    monkeypatch.setattr(pictures, "MAX_TOTAL", pictures.MAX_TOTAL + 1)
    assert run(NEW, "import all.json").ok


def test_no_command_and_no_check_of_soundness_reads_a_picture(mapped, monkeypatch):
    read, connect = [], file.connect

    def watch(action, table, column, *_):
        read.extend([column] * ((table, column) == ("pictures", "data")))
        return sqlite3.SQLITE_OK

    def watched(path):
        (db := connect(path)).set_authorizer(watch)
        return db

    monkeypatch.setattr(file, "connect", watched)
    with Host(mapped.path) as host:
        give(host, "enter 1", "map share on", "map list", "undo", "log", "recap")
        assert copies.is_sound(host.path) and read == []
        assert pictures.bytes_of(host.campaign, A.picture) and read
    lose_a_page(mapped)
    assert copies.is_sound(mapped.path)


def test_play_goes_on_between_the_pictures_of_a_backup_or_an_export(mapped, monkeypatch):
    digest_of, head = pictures.digest_of, mapped.campaign.head
    mapped.campaign.db.execute("PRAGMA busy_timeout = 0")

    def playing(data):
        give(mapped, "note meanwhile")
        return digest_of(data)

    monkeypatch.setattr(pictures, "digest_of", playing)
    back_up(mapped.path)
    with Host(mapped.path) as other:
        assert len([*export_parts(other.campaign, [])]) == 5
    assert mapped.campaign.head == head + 6
    with closing(sqlite3.connect(backups_of(mapped.path)[0].path)) as db:
        assert db.execute("SELECT max(id) FROM entries").fetchone() == (head,)


def test_large_backups_are_fewer(mapped, monkeypatch):
    back_up(mapped.path)
    for room, kept in ((5.5, 5), (0.5, backups.FEWEST)):
        monkeypatch.setattr(backups, "ROOM", backups_of(mapped.path)[0].size * room)
        for _ in range(6):
            give(mapped, "time 1 round")
            back_up(mapped.path)
        assert len(backups_of(mapped.path)) == kept
