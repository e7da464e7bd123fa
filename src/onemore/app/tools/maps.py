"""Adding and listing maps, and going where a plan has no room. The readers are imported on use."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from onemore.app import Host, Reply, tool
from onemore.app.importing import record_prep
from onemore.app.tools.definition import file
from onemore.engine import Game
from onemore.engine.commands import Where
from onemore.engine.live import Inputs, Live
from onemore.engine.orders import parse
from onemore.engine.world.adventures import rooms_of, title_of
from onemore.engine.world.maps import (
    MAX_CHAMBERS,
    Area,
    all_maps,
    areas_on,
    maps_of,
    usual_map,
    with_maps,
)
from onemore.engine.world.state import World
from onemore.errors import Unknown
from onemore.rulesets.core.commands.kinds import number
from onemore.rulesets.core.events import Prepared
from onemore.rulesets.core.maps import MAP, in_percent, map_ids, offers_on, rooms_in_chambers
from onemore.storage import pictures
from onemore.text import counted, few, whole

if TYPE_CHECKING:
    from onemore.formats.maps.found import FoundMap

HEADING = "Maps"
MAX_PAGE = 100_000


def _json(world: World, id: str) -> dict[str, Any]:
    map, rooms = all_maps(world)[id], world.homebrew.rooms
    return {
        **{"number": map_ids(world).index(id) + 1, "name": map.name, "shared": map.shared},
        **{
            name: [{"key": rooms[one.room].key, "area": in_percent(one.box)} for one in areas]
            for name, areas in (("areas", areas_on(world, map)), ("found", offers_on(world, map)))
        },
        "secrets": [{"area": in_percent(one.box), "shown": one.shown} for one in map.secrets],
    }


def _keys(areas: list[dict[str, Any]]) -> list[str]:
    return [*dict.fromkeys(one["key"] for one in areas)]


def store_map(host: Host, found: "FoundMap") -> tuple[str, list[str]]:
    """Stores it for the present adventure, as one entry. Gives its id, and what to tell the GM."""
    from onemore.formats.maps.storing import with_map

    with host.campaign.writing():
        world, id = with_map(host.campaign.world, found)
        if found.picture:
            pictures.keep(host.campaign, found.picture)
        it = _json(world, id)
        lines = [f"The GM adds {found.name} to {title_of(world)}, as map {it['number']}."]
        if keys := _keys(it["areas"]):
            lines.append(f"It has {counted(len(keys), 'room')} marked.")
        if keys := _keys(it["found"]):
            lines.append(f"Its text has the numbers of {counted(len(keys), 'room')}.")
        return id, record_prep(host, world, lines, f"map add {found.name}")


@tool("map add cellars.png", rule="D13", where=Where.LAPTOP)
def map_add(
    host: Host,
    path: Annotated[Path, file("A PNG, JPEG or WebP picture, a PDF, or Watabou's JSON")],
    *,
    page: Annotated[int, number("Of a PDF; the likeliest if not given", 1, MAX_PAGE)] = 0,
) -> Reply:
    """Add a map to the present adventure. Players see nothing of it until it is shared."""
    from onemore.formats.maps.reading import read_path
    from onemore.formats.maps.storing import check_room_for_one
    from onemore.formats.picture_limits import DECODING
    from onemore.processes import capped

    check_room_for_one(host.world)
    id, told = store_map(host, capped(DECODING, str, read_path, path, page))
    it = _json(host.campaign.world, id)
    how = "'map accept' marks those, 'map place' marks" if it["found"] else "'map place' marks"
    return Reply(it, [*told, f"Next, {how} a room, and 'map share on' shares it."])


@tool("map list", rule="D13")
def map_list(host: Host) -> Reply:
    """List the present adventure's maps, with their rooms and their secrets."""
    world, lines = host.world, []
    found = [_json(world, id) for id in maps_of(world)]
    for it in found:
        marked = f"rooms {few(_keys(it['areas']), 40)}" if it["areas"] else "no room marked"
        lines.append(
            f"{it['number']}. {it['name']} ({'not ' * (not it['shared'])}shared): {marked}"
        )
        lines += [
            f"Secret {at}, at {','.join(f'{part:.0f}' for part in one['area'][:2])}: "
            + ("shown" if one["shown"] else "covered")
            for at, one in enumerate(it["secrets"], 1)
        ]
    return Reply({"maps": found}, lines or ["The adventure has no map; 'map add' brings one."])


@tool("map enter 12", rule="D13", writes=True)
def map_enter(
    host: Host,
    chamber: Annotated[int, number("As the Map panel numbers them", 1, MAX_CHAMBERS)],
    *,
    map: Annotated[str, MAP._replace(help=f"{MAP.help}; the party's if not given")] = "",
) -> Reply:
    """Go into a chamber of a drawn map that has no key. It becomes a room, with the next number."""
    from onemore.formats.adventures.editing import with_room

    world = host.campaign.world
    its = all_maps(world)[map := map or usual_map(world) or map_ids(world)[0]]
    if not its.plan or chamber > len(its.plan.chambers):
        raise Unknown(f"{its.name} has no chamber {chamber}.")
    if keyed := rooms_in_chambers(its, areas_on(world, its))[chamber - 1]:
        raise Unknown(
            f"That is room {min(world.homebrew.rooms[id].key for id in keyed)}; enter it."
        )
    space = its.plan.chambers[chamber - 1]
    key = str(1 + max((whole(one.key) or 0 for one in rooms_of(world).values()), default=0))
    world, _, room = with_room(world, key, name="Passage" if space.is_passage else "Chamber")
    areas = (*areas_on(world, its), Area(room, *its.plan.boxes([space])))
    world = with_maps(world, {map: its._replace(areas=areas)})

    def start(game: Game) -> None:
        game.emit(Prepared(f"The GM adds room {key}, which had no key on {its.name}."))
        parse(["enter", key, "--alone"]).start(game)

    done = Live(world, Inputs(), host.random).play(start)
    host.campaign.record(done.world, done.lines, line=f"map enter {chamber}", events=done.events)
    return Reply({"key": key}, [one.text for one in done.lines])
