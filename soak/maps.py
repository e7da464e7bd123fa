"""Fuzzing the readers of maps, and exports that hold maps. What is let in must be fit to draw."""

import io
import json
import re
import struct
import zlib
from functools import cache
from random import Random

from PIL import Image, ImageCms

from onemore.app import Host
from onemore.contracts.pages import Opened
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.changes import changes
from onemore.engine.world.maps import all_maps
from onemore.engine.world.pictures import KEPT_PIXELS
from onemore.engine.world.state import World
from onemore.errors import Illegal, Refused
from onemore.formats.adventures import read_text
from onemore.formats.adventures.storing import with_adventure
from onemore.formats.maps.drawing import picture_of
from onemore.formats.maps.reading import map_from
from onemore.formats.maps.storing import with_map
from onemore.rulesets.core.map_views import previewed
from onemore.rulesets.maps import pages, panel
from onemore.storage import GM_SEAT, pictures
from onemore.storage.exporting import campaign_json
from onemore.storage.seats import ONLOOKER
from onemore.storage.validation import valid_world
from onemore.ui.web.drawing import rulesets_of, templates_for
from onemore.ui.web.scenes import scene_of
from onemore.ui.web.snapshots import Snapshot
from soak import places
from soak.judging import host_at
from soak.mangling import mangled, mangled_bytes, mangled_json
from soak.parsers import LONGEST_REFUSAL
from tests.documents import pdfs
from tests.maps import samples
from tests.random_places import check_places, picture_map, with_a_plan
from tests.random_play import play

FIGURES = (
    "{pictures:,} pictures, {pdfs:,} PDFs, {dungeons:,} dungeons and {exports:,} exports; "
    "{refused:,} refused, and {drawn:,} maps drawn of the rest; at most {most_ms:,} ms and "
    "{most_mb} MB"
)
NUMBERS = (-1, 0, 0, 1, 2, 3, 7, 99, 100, 101, 390, 400, 401, 2.5, 999_999, 10**6, 10**6 + 1, 1e300)


def check(trial):
    kinds = {
        "pictures": (_picture, _read, 6_000),
        "pdfs": (_pdf, _read, 400),
        "dungeons": (_dungeon, _read, 2_000),
        "exports": (_export, _import, 1_200),
    }
    for name, (make, use, full) in kinds.items():
        random = Random(trial.random.random())
        for number in range(trial.size(full, full // 40)):
            given = make(trial, random)
            trial.figures[name] += 1
            case = f"{name} {trial.part}/{number}", given
            with trial.watching(case):
                try:
                    use(trial, given)
                except Refused as refusal:
                    trial.figures["refused"] += 1
                    why = str(refusal)
                    assert 0 < len(why) <= LONGEST_REFUSAL and "\n" not in why, why[:80]
            trial.check_memory(case)


@cache
def _sound_pictures():
    image, exif = samples.stripes(size=(64, 24)), Image.Exif()
    exif[0x0112] = 6  # on its side
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    tagged = {"exif": exif, "icc_profile": profile}
    moving = {"save_all": True, "append_images": [image.rotate(180)]}
    ways = [("PNG", mode, {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")]
    ways += [("JPEG", mode, {}) for mode in ("L", "RGB", "CMYK")]
    ways += [("PNG", "P", {"transparency": 0}), ("JPEG", "RGB", {"progressive": True})]
    ways += [("WEBP", "RGBA", {"lossless": True}), ("WEBP", "RGB", {})]
    ways += [(format, "RGB", tagged) for format in ("PNG", "JPEG", "WEBP")]
    ways += [(format, "RGB", moving) for format in ("PNG", "MPO", "WEBP")]
    return [samples.saved(image.convert(mode), format, **how) for format, mode, how in ways]


def _picture(_, random):
    data = random.choice(_sound_pictures())
    if data.startswith(b"\x89PNG") and random.random() < 0.8:
        return "a.png", _with_a_chunk_mangled(random, data)
    return "a.png", mangled_bytes(random, data)


def _with_a_chunk_mangled(random, png):
    """With right checksums, or it would get no further than those."""
    chunks, at = [], 8
    while at < len(png):
        (length,) = struct.unpack_from(">I", png, at)
        chunks.append(png[at + 4 : at + 8 + length])
        at += length + 12
    at, how = random.randrange(len(chunks)), random.random()
    if how < 0.6 and (body := chunks[at][4:]):
        chunks[at] = chunks[at][:4] + mangled_bytes(random, body)
    elif how < 0.7:
        del chunks[at]
    else:
        kind = random.choice((b"tRNS", b"PLTE", b"iCCP", b"eXIf", b"gAMA", b"acTL", b"zTXt"))
        odd = kind + random.randbytes(random.choice((0, 1, 2, 6, 8, 300)))
        chunks.insert(at, random.choice((odd, odd, random.choice(chunks))))
    return png[:8] + b"".join(
        struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in chunks
    )


def _pdf(_, random):
    others = (places.MAP_PAGE, pdfs.PICTURE, pdfs.lines(50, 100, "3. Crypt", "Room 1-4", "(B2)"))
    page = mangled(random, places.MAP_PAGE, others)[:20_000].encode("ascii", "ignore").decode()
    data, how = pdfs.drawn(page, *random.sample(others, random.choice((0, 0, 2)))), random.random()
    if how < 0.6:  # a smaller page is drawn sooner
        edges = (random.choice((one, one, one, *NUMBERS[:-1])) for one in (0, 0, 300, 400))
        box = "/MediaBox [{} {} {} {}]".format(*edges).encode()
        data, count = re.subn(rb"/MediaBox ?\[[^]]*\]", box, data)
        assert count
    return "a.pdf", mangled_bytes(random, data) if how > 0.7 else data


def _with_odd_numbers(random, text):
    for _ in range(random.choice((1, 1, 2, 5))):
        start, end = random.choice([*re.finditer(r"(?<=[ \[])-?[\d.]+(?=[,}\]])", text)]).span()
        text = f"{text[:start]}{random.choice(NUMBERS)}{text[end:]}"
    return text


def _dungeon(_, random):
    dungeon = json.loads(samples.VAULT) | {key: [{"x": 7, "y": 1}] for key in ("columns", "water")}
    random.choice(dungeon["rects"])["rotunda"] = True
    change = random.choice((_with_odd_numbers, _with_odd_numbers, mangled_json, mangled))
    return "a.json", change(random, json.dumps(dungeon)).encode(errors="replace")


@cache
def _cellars():
    return with_adventure(World("pulque"), read_text(samples.KEY)).world


def _read(trial, given):
    name, data = given
    found = map_from(data, name)
    try:
        world, id = with_map(_cellars(), found)
        valid_world({key: it for key, (_, it) in changes(None, world).items()}, "")
        for line in ("map place 1 0,0,60,60", "map cover 9,9,9,9", "map share on", "enter 1"):
            world = play(world, line, Random(0)).world
        check_places(world)
        _draw(trial, world, id, found.picture.data if found.picture else b"")
    except Refused as refusal:
        raise AssertionError(f"it was read, and then refused: {refusal}") from None


def _draw(trial, world, id, stored):
    """For the GM, and for players who have seen every room."""
    for map in filter(None, (all_maps(world)[id], previewed(world, id, "all"))):
        with Image.open(io.BytesIO(picture_of(map, stored))) as image:
            image.load()
            assert image.format in ("PNG", "JPEG") and not image.getexif()
            assert image.width * image.height <= KEPT_PIXELS, "too large a picture"
            assert not map.picture or image.size == map.picture[1:], "another size than its own"
    trial.figures["drawn"] += 1


@cache
def _exported(folder):
    """One entry makes its whole world, so a map can be changed alike there and in its state."""
    world = with_map(with_a_plan(_cellars()), picture_map())[0]
    for line in ("map cover 30,9,9,9", "map share on", "enter 1", "enter 2"):
        world = play(world, line, Random(0)).world
    with host_at(folder / "maps.onemore", world, Random(0)) as host:
        return campaign_json(host.campaign)


def _export(trial, random):
    """The key of a map or of the situation, and its odd value."""
    state = json.loads(_exported(trial.folder))["state"]
    maps = [key for key in state if key.startswith("book/maps/")]
    key, how = random.choice(maps), random.random()
    map, other = state[key], state[next(one for one in maps if one != key)]
    if how < 0.1:
        return "situation", json.loads(mangled_json(random, json.dumps(state["situation"])))
    if how < 0.7:
        change = random.choice((_with_odd_numbers, _with_odd_numbers, mangled_json))
        return key, json.loads(change(random, json.dumps(map)))
    box = {"$": "box", "left": 900, "top": 900, "right": 5, "bottom": random.choice((5, 10**6))}
    fog = {"$": "fog", "clear": random.choice(([], [box], [map["areas"][0]["box"]])), "rooms": []}
    odd = (
        {"picture": None, "plan": None},
        {name: other.get(name) or map.get(name) for name in ("picture", "plan")},
        {"fog": fog},
        {"areas": [one | {"box": box} for one in map["areas"]]},
        {"secrets": [{"$": "map-secret", "box": box}]},
        {"labels": [{"$": "map-label", "text": "1", "box": box}]},
        {"adventure": random.choice(("", "none"))},
        {"place": other["place"]},
    )
    return key, map | random.choice(odd)


def _import(trial, given):
    (key, value), export = given, json.loads(_exported(trial.folder))
    export["state"][key] = export["entries"][0]["changes"][key][1] = value
    (trial.folder / "export.json").write_text(json.dumps(export))
    (path := trial.folder / "imported.onemore").unlink(missing_ok=True)
    with Host(path) as host:
        if not (reply := host.run("import export.json")).ok:
            raise Illegal(reply.error)
        host.campaign.db.execute("PRAGMA synchronous = OFF")
        try:
            _use(trial, host)
        except Refused as refusal:
            raise AssertionError(f"it was imported, and then refused: {refusal}") from None


def _use(trial, host):
    for id, map in all_maps(host.world).items():
        stored = pictures.bytes_of(host.campaign, map.picture) if map.picture else b""
        _draw(trial, host.world, id, stored)
    lines = [f"enter {one.key}" for one in rooms_of(host.world).values()][2:]
    for line in ("map list", "map accept --map 1", "map enter 1 --map 1", *lines, "recap"):
        json.dumps(host.run(line).json())
    with host.campaign.reading():
        snapshot = Snapshot(host.campaign)
    template = templates_for(rulesets_of(snapshot.public)).get_template("maps/map.html")
    opened = [(GM_SEAT, id, how) for id in all_maps(host.world) for how in ("", *panel.MODES)]
    for seat, id, how in (*opened, (ONLOOKER, "1", ""), (ONLOOKER, "2", "")):
        scene = scene_of(snapshot, seat)
        context = pages.DECLARED.panels["map"].context(Opened(scene, id, "", how, None))
        context = {**scene._asdict(), "who": id, "what": "", "how": how, **context}
        template.render(context, panel=context)
