"""A map is marked by dragging, shared, and opened by a player, the same in every engine."""

import io

import pytest
from PIL import Image

from tests.engines.test_evening import assert_sound, phone  # noqa: F401
from tests.maps.samples import BLUE, GREEN, KEY, RED, saved, stripes
from tests.web.serving import eventually

PICTURE = "document.querySelector('.chart image').getBoundingClientRect()"


def on_the_screen(phone):  # noqa: F811
    image = Image.open(io.BytesIO(phone._picture())).convert("RGB")
    return {colour for count, colour in image.getcolors(10**7) if count > 500}


def test_from_marking_to_a_players_phone(serve, phone, tmp_path):  # noqa: F811
    (key := tmp_path / "key.md").write_text(KEY)
    (picture := tmp_path / "map.png").write_bytes(saved(stripes(size=(400, 300))))
    server = serve("pulque", "sample", f"adventure import {key}", f"map add {picture}", "enter 1")
    phone.visit(server.links["gm_url"])
    phone.run("watchForFaults()")
    phone.tap("Map", "Mark the rooms")
    for number, left in ((1, 0.02), (2, 0.27)):
        phone.see(f"Drag a box over room {number}")
        phone.until("!document.body.matches('.busy') && !document.getAnimations().length")
        box = phone.run(PICTURE)
        x, y, width, height = (box[it] for it in ("x", "y", "width", "height"))
        phone.drag(*((x + width * (left + a), y + height * b) for a, b in ((0, 0.1), (0.2, 0.9))))
    phone.see("Drag a box over room 3")
    areas = [it["area"] for it in server.do("map list")["result"]["maps"][0]["areas"]]
    assert areas == [pytest.approx([x, 10, 20, 80], abs=1) for x in (2, 27)]
    phone.tap("Players", "Share it")
    phone.see("Shared with the players")
    assert_sound(phone)

    phone.visit(server.links["join_url"])
    phone.run("watchForFaults()")
    phone.tap("Ana", "Map")
    eventually(lambda: RED in on_the_screen(phone))
    assert not {GREEN, BLUE} & on_the_screen(phone)
    server.do("enter 2")
    phone.see("You are in Vault")
    eventually(lambda: {RED, GREEN} <= on_the_screen(phone))
    before = phone.run(PICTURE)
    phone.tap("Zoom in")
    assert phone.run(PICTURE)["width"] == pytest.approx(before["width"] * 1.6, rel=0.02)
    assert_sound(phone)
