"""A PDF's page as a map, and the room numbers in its text."""

import io
from pathlib import Path

import pytest
from PIL import Image

from onemore.formats.maps.pages import offered
from tests.documents.pdfs import PICTURE, drawn, lines, text
from tests.maps.samples import colours_in, picture_for
from tests.support import give

ROOMS = {"1": (100, 400), "2": (250, 400), "3": (250, 550)}
PROSE = (
    "The trap in the vault is a falling block of",
    "stone, and it kills anyone under the arch in",
    "2",
)
KEY_PAGE = lines(50, 100, *PROSE[:2] * 20)
MAP_PAGE = (
    "".join(
        f"{x - 30} {770 - y} 60 60 re S\n" + text(x - 3, y + 3, key)
        for key, (x, y) in ROOMS.items()
    )
    + f"1 0 0 rg\n{lines(50, 300, *PROSE)}0 g\n"
    + text(295, 780, "4")
)


def found(host):
    (it,) = give(host, "map list").result["maps"]
    return {one["key"]: one["area"] for one in it["found"]}


@pytest.fixture
def book(host):
    Path("book.pdf").write_bytes(drawn(KEY_PAGE, MAP_PAGE, KEY_PAGE))
    give(host, "adventure import key.md")
    return host


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_numbers_that_stand_alone_in_a_drawing_are_found_however_the_page_is_turned(book, turn):
    import pypdfium2

    pdf = pypdfium2.PdfDocument(Path("book.pdf").read_bytes())
    pdf[1].set_rotation(turn)
    pdf.save("turned.pdf")
    give(book, "map add turned.pdf --page 2")
    assert found(book).keys() == ROOMS.keys()
    for key, (x, y) in ROOMS.items():
        across, down = x / 6, y / 8
        for _ in range(turn // 90):
            across, down = 100 - down, across
        left, top, width, height = found(book)[key]
        assert (left + width / 2, top + height / 2) == pytest.approx((across, down), abs=0.5)
        assert sorted((width, height)) == pytest.approx([7.5, 10], abs=0.6)


def test_they_are_only_offered_until_the_gm_takes_them(book):
    give(book, "map add book.pdf --page 2", "map share on", "enter 1", "map place 2 1,1,1,1")
    assert picture_for(book) is None
    give(book, "map accept")
    assert picture_for(book) and found(book) == {}
    keys = [one["key"] for one in give(book, "map list").result["maps"][0]["areas"]]
    assert keys == ["2", "1", "3"]


def test_the_key_that_is_printed_beside_a_map_is_left_out(book):
    give(book, "map add book.pdf --page 2")
    colours = colours_in(picture_for(book, gm=True))
    assert (0, 0, 0) in colours and all(red == green for red, green, _ in colours)


def test_so_is_a_narrow_column_but_not_a_room_with_its_name(book):
    narrow = lines(400, 300, "a trap", "waits in", "the vault")
    page = f"70 370 90 60 re S\n{text(80, 400, '1. Old Stair')}1 0 0 rg\n{narrow}"
    Path("book.pdf").write_bytes(drawn(page))
    give(book, "map add book.pdf")
    assert [*found(book)] == ["1"]
    assert all(red == green for red, green, _ in colours_in(picture_for(book, gm=True)))


def test_a_cover_is_not_taken_for_the_map(book):
    Path("book.pdf").write_bytes(drawn(PICTURE, KEY_PAGE, PICTURE + text(9, 9, "Level one")))
    assert give(book, "map add book.pdf").result["name"] == "book, page 3"


def test_a_page_with_only_text_keeps_it(book):
    give(book, "map add book.pdf --page 1")
    assert (0, 0, 0) in colours_in(picture_for(book, gm=True))


def test_with_no_page_given_it_is_the_likeliest(book):
    assert give(book, "map add book.pdf").result["name"] == "book, page 2"
    pages, likely = offered(Path("book.pdf").read_bytes())
    assert (pages, likely[0][:2]) == (3, (2, 3))
    assert max(Image.open(io.BytesIO(likely[0].thumbnail)).size) == 400


def test_a_level_prints_bare_numbers_for_its_own_rooms(book):
    give(book, "room set B1", "room set B2", "map add stripes.png")
    give(book, "map place 1 1,1,1,1", "map place 2 1,1,1,1")
    keys = [one["key"] for one in give(book, "map add book.pdf").result["found"]]
    assert keys == ["B1", "B2", "3"]


def test_a_page_that_is_not_there_and_a_damaged_file(book):
    assert "no page 4: the PDF has 3 pages" in book.run("map add book.pdf --page 4").error
    Path("book.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert "damaged" in book.run("map add book.pdf").error
