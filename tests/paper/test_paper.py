import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from onemore.analysis import odds
from onemore.app import Host
from onemore.formats.paper import PAPERS
from tests.paper.stuffed import MARKUP, crowd_the_book, stuffed
from tests.storage.games import SECRET, busy, play_randomly
from tests.support import give, new_host

pytest.importorskip("typst")
pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")

VARIANTS = [("attrition",), ("attrition", "stress=on"), ("pulque",)]
every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=" ".join)
every_paper = pytest.mark.parametrize("paper", PAPERS)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pdftotext(*options):
    call = ["pdftotext", "-enc", "UTF-8", *options, "x.pdf", "-"]
    return subprocess.run(call, capture_output=True, check=True).stdout.decode()


def pages(host, *words):
    """The text of each, with no spaces, as lines may break anywhere."""
    give(host, [words[0], "x.pdf", "--overwrite", *words[1:]])
    assert_within_margins()
    return [squeezed(page) for page in pdftotext("-raw").split("\f")[:-1]]


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())


def assert_within_margins():
    for page in pdftotext("-bbox").split("<page ")[1:]:
        width, height = map(float, re.match(r'width="(.*?)" height="(.*?)"', page).groups())
        for x, y in re.findall(r'xMax="(.*?)" yMax="(.*?)"', page):
            assert float(x) < width - 28 and float(y) < height - 12


@every_variant
@every_paper
def test_a_blank_sheet_needs_no_campaign(tmp_path, variant, paper):
    base, *settings = variant
    options = ["--paper", paper, "--rules", base, *(f"--set={one}" for one in settings)]
    front, back = pages(Host(tmp_path / "none"), "sheet", *options)
    assert ("SMARKS" in front and "CMARKS" in front) == (variant != ("attrition",))
    assert ("Savesagainstcharms" in front) == (base == "attrition")
    assert "FAVOUR" in back and "theWarBoaritself" in back and "TheBookofMaiz" in back
    assert {"a4": 'width="595.', "letter": 'width="612.'}[paper] in pdftotext("-bbox")
    assert [path.name for path in tmp_path.iterdir()] == ["x.pdf"]


@every_variant
def test_a_page_each_and_one_more_for_a_mystic(tmp_path, variant):
    with new_host(tmp_path, *variant) as host:
        give(host, "sample")
        party = host.world.characters()
        names = [one.name for one in party for _ in range(1 + bool(one.god))]
        printed = pages(host, "sheet", "--of", "all", "--paper", "letter")
        assert all(name in page for name, page in zip(names, printed, strict=True))


def test_a_sheet_for_a_player_has_no_secret(tmp_path):
    with busy(new_host(tmp_path, "pulque")) as host:
        [theirs], [gms] = (pages(host, "sheet", "--of", "Ana", *gm) for gm in ([], ["--gm"]))
        assert squeezed(SECRET) in gms and squeezed(SECRET) not in theirs
        assert "Paranoia" in theirs and "dazed(5rounds)" in theirs
        assert "Oriel" in pages(host, "sheet", "--of", "Łukasz O'Brien")[1]
        assert "is a monster" in host.run("sheet y.pdf --of Orc").error


@every_variant
@every_paper
def test_everything_fits_and_stays_text(tmp_path, variant, paper):
    with new_host(tmp_path, *variant) as host:
        texts = stuffed(host)
        printed = "".join(pages(host, "sheet", "--of", MARKUP, "--paper", paper))
    printed = re.sub(r"ONEMORE.*?underlined\.", "", printed)  # a text may run over a page's foot
    assert [text for text in texts if text.isascii() and squeezed(text) not in printed] == []


@every_variant
def test_anyone_from_any_game_can_be_printed(tmp_path, variant):
    with new_host(tmp_path, *variant) as host:
        play_randomly(host, random := Random(3), 500)
        while not host.world.characters():  # they may all have been removed just then
            play_randomly(host, random, 50)
        names = [one.name for one in host.world.characters()]
        printed = "".join(pages(host, "sheet", "--of", ",".join(names)))
        assert all(name in printed for name in names if name.isascii())


@pytest.mark.parametrize(
    ("variant", "paper"), list(zip(VARIANTS, ("a4", "letter", "a4"), strict=True))
)
def test_the_reference_is_two_pages_whatever_the_book_holds(tmp_path, variant, paper):
    with new_host(tmp_path, *variant) as host:
        first, second = pages(host, "reference", "--paper", paper)
        assert "RULING" in first.upper() and "astand-inofours" in first + second
        crowd_the_book(host)
        first, second = pages(host, "reference", "--paper", paper)
        assert "NOROOMHEREFOR" in second and "THEODDS" in first + second


def test_the_reference_is_this_campaigns(tmp_path):
    with new_host(tmp_path, "attrition", "stress=on", "dice=together") as host:
        Path("t.txt").write_text(f"1. Moss\n2. {MARKUP}\n")
        give(host, "table import t.txt --as mutations", "veto insanities sadism")
        give(host, "reword cracks scream Howl")
        printed = "".join(pages(host, "reference"))
        chances = (odds.save(host.world, 14, points)["passed"] for points in range(5))
    assert "Stat14" + "".join(map(odds.percent, chances)) in printed
    assert "orallatoncetogether" in printed
    assert "Howl" in printed and "7Scream" not in printed
    assert "Sadism" not in printed and "16vetoed" in printed
    assert squeezed(MARKUP) in printed and "JaguarEyes" not in printed


def test_without_typst(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "Windows on Arm" in Host(tmp_path / "none").run("sheet x.pdf --rules pulque").error
    assert not list(tmp_path.iterdir())


@every_variant
def test_gear_and_earnings_are_on_the_sheet(tmp_path, variant):
    with new_host(tmp_path, *variant) as host:
        give(host, "sample", "set Bram coins=999999999 xp=1234 max_magic_dice=4 magic_dice=3")
        give(host, "carry Bram Gap --slot 10", "carry Bram Pike --bulk 3 --slot 12 --weapon 1d12")
        give(host, "wield Bram Pike", "carry Bram Nails --uses 500 --bulk 0")
        [sheet] = pages(host, "sheet", "--of", "Bram")
    for words in ("COINS999999999", "EXPERIENCE1234", "NOSLOT", "Nails×500"):
        assert words in sheet
    assert ("MAGICDICE3" in sheet) == (variant[0] == "pulque")
    assert sheet.count("PikeWIELDED1d12damage") == 1 and "Pike,fromslot" in sheet


def test_the_reference_has_the_prices(tmp_path):
    printed = "".join(pages(Host(tmp_path / "none"), "reference", "--rules", "pulque"))
    assert "PRICESastand-inofoursDagger4" in printed and "T5Spells" in printed
    assert "D1Light" in printed and "D7Morale" in printed


@pytest.mark.parametrize(
    ("row", "gone", "stays"), [("1", "Crows", "Ravens"), ("1.2", "Ravens", "Crows")]
)
def test_the_reference_vetoes_the_right_one_of_two_rows_that_overlap(tmp_path, row, gone, stays):
    Path("omens.txt").write_text("1-2 Crows\n1-3 Ravens\n4 Wrens\n")
    with new_host(tmp_path, "pulque") as host:
        give(host, "table import omens.txt --as phobias", f"veto phobias {row}")
        text = "".join(pages(host, "reference"))
    assert gone not in text and stays in text
