"""Adventures, played room by room."""

import json
from functools import partial

import pytest

from onemore.analysis.playtest import routes, words
from onemore.analysis.playtest.answering import Query
from onemore.analysis.playtest.forecast import Forecast
from onemore.analysis.playtest.playing import Playthrough
from onemore.analysis.playtest.report import playtest
from onemore.analysis.playtest.request import Request
from onemore.analysis.playtest.running import RunOptions
from onemore.app import Host
from onemore.engine.world.adventures import rooms_of
from onemore.engine.world.homebrew import Doubt, RoomHazard
from onemore.engine.world.sources import as_if_given
from onemore.engine.world.state import World
from onemore.errors import Malformed
from onemore.formats.adventures.storing import shipped_adventure
from onemore.formats.terminal import console
from onemore.rulesets.pulque.odds.questions import breaking
from tests.playtest.parties import chances, planned
from tests.support import give, new_host

ANA = "add Ana --stats cha=10,con=10,dex=10,int=10,str=10,wis=10"
PULQUE_ANA = "add Ana --stats con=10,dex=10,int=10,str=10,will=8"
ROC = "### Roc\nAC 9 [10], HD 9 (900hp), Att 1 × beak ({}), THAC0 19 [0], ML 12\n"
RAT = "## Bestiary\n### Rat\nAC 9 [10], HD 1 (4hp), Att 1 × bite (1d6), THAC0 19 [0], ML 12\n"


def rooms(*texts):
    keyed = (f"## {key}. Room {'ABCDEF'[key - 1]}\n\n{text}\n" for key, text in enumerate(texts, 1))
    return "# Keep\n\n" + "\n".join(keyed)


@pytest.fixture
def ask(tmp_path):
    """Gives the reply to `playtest` on that file, with a party from those commands if any."""

    def ask(text, *words, party=(), rules="attrition", runs=20):
        (path := tmp_path / "keep.md").write_text(text, encoding="utf-8")
        start = ["--rules", rules]
        if party:
            (folder := tmp_path / str(len(list(tmp_path.iterdir())))).mkdir()
            with new_host(folder, rules) as host:
                give(host, *party)
            start = ["--from", host.path]
        jobs = () if "--jobs" in words else ("--jobs", 1)
        with Host(tmp_path / "none.onemore") as host:
            return host.run([*map(str, ("playtest", path, "--runs", runs, *jobs, *start, *words))])

    return ask


def column(report, key):
    return [one[key]["p"] for one in report["rooms"]]


def said(report):
    return " ".join(report["assumptions"])


def test_the_room_that_kills_and_those_never_reached(play):
    found = play(rooms("Dust.", "A pit: `hurt all 50`.", "Gold."))
    assert [one["key"] for one in found["rooms"]] == ["1", "2", "3"]
    assert (column(found, "reached"), column(found, "any_dead")) == ([1, 1, 0], [0, 1, 0])
    assert "The deadliest is room 2 (Room B)" in words.findings(found)[0]
    assert "sample party" in said(found)


def test_a_route_is_played_in_its_order(play):
    found = play(rooms("Dust.", "`hurt all 50`", "`hurt Ana 6`"), "--route", "3, 1,3")
    assert [one["key"] for one in found["rooms"]] == ["3", "1", "3"]
    assert chances(found) == {} and "entered before, room 3" in said(found)


def test_a_small_adventure_agrees_with_the_exact_odds(play):
    exact = breaking(World("pulque"), 8)
    text = rooms('`stress all 6 --cause "the pit"`', "Quiet.")
    found = play(text, party=[PULQUE_ANA], rules="pulque", runs=1000)
    for outcome, p in (("any_crack", exact["crack"]), ("any_insanity", exact["insanity"])):
        assert found["outcomes"][outcome]["low"] < p < found["outcomes"][outcome]["high"]
    assert found["stress_from"] == [{"cause": "the pit", "allies": False, "stress": 6}]
    assert [one["stress"] for one in found["rooms"]] == [6, 0]


def test_monsters_wander_from_the_table_that_is_named_for_them(play):
    table = "\n## Wandering monsters\n\n| d2 | Who |\n|---|---|\n| 1 | 1 Roc |\n| 2 | Wind |\n"
    text = rooms("Dust.", "Dust.") + table + "## Bestiary\n" + ROC.format("1d4+50")
    found = play(text, "--policy", "careless", party=[ANA], runs=1000)
    first, second = (one["any_dead"] for one in found["rooms"])
    assert first["p"] == 0 and second["low"] < 1 / 12 < second["high"]


def test_another_adventures_hidden_monsters_and_wanderers_stay_out_of_it(play, tmp_path):
    table = "\n## Wandering monsters\n\n| d2 | Who |\n|---|---|\n| 1-2 | 1 Roc |\n"
    eyrie = "# Eyrie\n## 1. Nest\nA Roc.\n" + table + "## Bestiary\n" + ROC.format("1d4+50")
    (path := tmp_path / "eyrie.md").write_text(eyrie, encoding="utf-8")
    party = [ANA, ["adventure", "import", str(path)], "enter 1", "wander wandering-monsters"]
    assert play(eyrie, party=party)["outcomes"]["party_down"]["p"] > 0.5
    found = play(rooms(*["Dust."] * 6), party=party, runs=50)
    assert found["outcomes"]["party_down"]["p"] == 0
    assert any("No monsters wander" in one for one in found["assumptions"])


def test_what_cannot_be_played_is_skipped_and_listed(play):
    text = rooms("`horror all`", "`horror all --fear` `hurt Zed 1` `hurt Ana 1`", "A pit trap.")
    found = play(text)
    assert [one["key"] for one in found["unplayed"]] == ["1", "2", "2", "3"]
    assert "'horror all' is skipped: 'horror' needs Stress" in found["unplayed"][0]["what"]
    assert "the text of rooms 1, 2 and 3 wasn't played" in said(found)
    assert found["unplayed"][-1] == {"key": "3", "what": "Only prose: “A pit trap.”"}
    assert (found["refused"], found["rooms"][1]["damage"]) == ([], 1)


def test_a_beat_can_name_the_rooms_monsters(play):
    found = play(rooms("Two rats, and a falling stone: `hurt rats 4`.") + RAT)
    assert not found["unplayed"] and found["rooms"][0]["damage"] == 0


def test_when_the_light_and_the_food_run_out(play):
    gear = "carry Ana Torch --light '2 turns' --uses 1", "carry Ana Bread --food"
    party = [f"{PULQUE_ANA} --hp 20", "ruling supplies=on", *gear]
    found = play(rooms("`hurt all 11`", "Dust.", "Dust."), party=party, rules="pulque")
    assert (column(found, "dark"), column(found, "no_food")) == ([0, 1, 1], [0, 1, 1])
    assert "The light runs out in 100% of runs, typically by room 2." in words.findings(found)


def test_a_beaten_party_falls_back_camps_tries_again_and_goes_home(play):
    text = rooms(ROC.format("1d2"), "Gold.")
    found = play(text, party=[ANA.replace("con=10", "con=20")], runs=5)
    assert chances(found) == {"fell_back": 1, "turned_back": 1}
    told = [one["what"] for one in found["samples"]["typical"]]
    assert told == ["fell_back", "camped", "fell_back", "turned_back"]
    assert column(found, "reached") == [1, 0]
    assert found["range"][0]["outcomes"]["party_down"]["p"] == 1


def test_what_one_change_does(play):
    text = rooms("`hurt all 4`", "A rat. `hurt all 1`") + RAT
    versus = [word for one in ("fewer=2", "more=2", "rest=2", "route=1") for word in ("--vs", one)]
    found = play(text, "--policy", "careless", *versus, party=[ANA], runs=300)
    fewer, more, rest, short = found["compare"]
    assert fewer["title"] == "one Rat fewer in room 2"
    assert chances(fewer) == chances(short) == {}
    assert rest["difference"]["any_dead"]["high"] < 0 < more["difference"]["any_dead"]["low"]


def test_changes_to_the_deadliest_room_are_tried_unasked(play):
    found = play(rooms("Dust.", "Three rats.") + RAT, party=[ANA])
    assert [one["title"] for one in found["what_if"]] == [
        "one Rat fewer in room 2",
        "a quarter less HP for Rat",
        "a night's rest before room 2",
    ]


def test_an_adventure_and_a_pack_can_be_tuned(play, tmp_path):
    tune = "--tune", "any_dead=50%", "--over", "5..9"
    assert play(rooms("`hurt all 1d4+{3}`"), *tune, party=[ANA], runs=60)["tune"]["value"] == 7
    pack = tmp_path / "ours.toml"
    pack.write_text('format = 1\n[monsters.Imp]\nhd = 1\nweapon = "1d4+{1}"')
    text = rooms("An imp: `strike Imp Ana` `remove Imp`")
    assert play(text, *tune, "--pack", pack, party=[ANA], runs=60)["tune"]["value"] == 7


def test_a_file_that_reads_as_a_script_is_one(play, ask):
    script = f"# 1. The gate\n{ANA}\n# 2. The pit\nhurt Ana 10\n"
    assert play(script)["rooms"] == []
    assert "Line 5: There is no command 'saev'" in ask(script + "saev Ana").error


@pytest.mark.parametrize(
    ("text", "words", "error"),
    [
        ("# Keep\n\nIt is dark.", "", "'keep.md' has no rooms"),
        (RAT, "", "'keep.md' has no rooms"),
        (rooms("Dust."), "--route 1,9", "--route: There is no room '9'"),
        (rooms("Dust."), "--route 1,,1", "keys joined by commas"),
        (rooms("Dust."), "--vs fewer=1", "Room 1 brings no monsters"),
        (rooms("Dust.", "Dust."), "--route 1 --vs rest=2", "Room 2 isn't on the route"),
        (ANA, "--route 1", "this is a script"),
        (ANA, "--vs rest=1", "this is a script"),
        (
            rooms("Dust.", "`set Ana weapon=0` `monster Wall --hd 1 --weapon 0`"),
            "",
            "Room 2 (Room B): This fight hasn't ended",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_names_its_place(ask, text, words, error):
    party = [ANA] * ("Wall" in text)
    assert error in ask(text, *words.split(), party=party).error


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("rules", ["attrition", "pulque"])
def test_our_own_plays_whole_whatever_the_jobs(ask, rules):
    text = shipped_adventure().read_text(encoding="utf-8")
    one, two = (ask(text, "--jobs", jobs, rules=rules, runs=6) for jobs in (1, 2))
    assert json.dumps(one.result) == json.dumps(two.result)
    assert (len(one.result["rooms"]), one.result["refused"]) == (12, [])
    with (screen := console(width=100)).capture() as shown:
        screen.print(one.display())
    assert "12. The Sleeper" in shown.get()


def test_a_rooms_name_stays_text(ask, tmp_path):
    page = tmp_path / "report.html"
    ask("## 1. A \\<b\\> & [red]\n\n`hurt all 50`", "--html", page)
    html = page.read_text(encoding="utf-8")
    assert "&amp; [red]" in html and "<b>" not in html and "Read the typical run" in html


def test_a_forecast_goes_on_from_the_present_room(tmp_path):
    (path := tmp_path / "keep.md").write_text(
        rooms("Dust.", "`hurt all 50`", "Dust.", "`hurt Mo 1`")
    )
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", f"adventure import '{path}'", "enter 3", "enter 2")
        ahead = routes.still_ahead(host.world)
        assert (ahead.title, ahead.here, ahead.unplayed) == ("Keep", "2", ["2", "4"])
        give(host, "room mark 2 1 used")
        forecast = Forecast(Query(partial(planned, host.world, "2,4"), runs=5))
    forecast.wait(60)
    report, details, *_ = forecast.figures
    assert [one["damage"] for one in report["rooms"]] == [0, 1]
    assert "4. Room D" in details and "line" not in words.samples(report)["worst"][1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_adventure_as_people_save_it(play, tmp_path, encoding):
    text = rooms("Three rats, by the café.", "`hurt all 1d4`") + RAT
    (path := tmp_path / "saved.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    with Host(tmp_path / "none.onemore") as host:
        reply = host.run(["playtest", str(path), "--runs", "5", "--jobs", "1"])
    assert reply.result == play(text, runs=5)
    assert ("Windows-1252" in " ".join(reply.log)) == (encoding == "cp1252")


def test_a_hazard_is_played_and_not_said_to_cost_nothing(tmp_path):
    (file := tmp_path / "pit.md").write_text(
        "## 1. Pit\n`save all dex --damage 100`\n\n## 2. Ledge\n`check all str`\n", encoding="utf-8"
    )
    found = playtest(Request(file, "pulque").plan(), RunOptions(10))
    assert found["rooms"][0]["any_dead"]["p"] > 0.5
    assert (
        "A Save or check is rolled in room 2, but failing it costs nothing." in found["assumptions"]
    )


def planned_with(tmp_path, rules, *lines):
    with new_host(tmp_path, rules) as host:
        give(host, "sample", "remove Citlali,Mo", *lines)
        return host.world


@pytest.mark.parametrize("rules", ["attrition", "pulque"])
@pytest.mark.parametrize(("hazard", "hurt"), [("will 2 half", 1), ("cha 2 half everyone", 2)])
def test_a_hazard_is_played_once_on_one_at_random_or_on_everyone(tmp_path, rules, hazard, hurt):
    world = planned_with(tmp_path, rules, f"room set 1 --hazard '{hazard}'")
    saves, victims = [], set()

    class Watched(Playthrough):
        def give(self, order):
            saves.append(order)
            super().give(order)

    run = Watched(planned(world, "1,1", "careless"))
    for number in range(12):
        saves.clear()
        run.play(1, number)
        [save] = [one.arguments(world) for one in saves if one.command.name == "save"]
        assert (len(save["names"]), save["damage"], save["half"]) == (hurt, "2", True)
        assert run.unplayed == []
        victims |= {one.name for one in save["names"]}
    assert victims == {"Ana", "Bram"}


def test_what_is_left_out_is_given_by_room(tmp_path):
    world = planned_with(tmp_path, "pulque", "room set 1", "room set 2 --text '`hurt Zed 1`'")
    id, pit = next(iter(rooms_of(world))), "Whoever falls takes 1d6 damage."
    room = world.homebrew.rooms[id]._replace(
        lines=(f"A pit trap. {pit} Save or die of fright.",),
        hazards=(RoomHazard("1d6", words=pit),),
        doubts=(Doubt("unknown", "3", "3 ghouls", name="ghouls"),),
    )
    plan = planned(as_if_given(world, "rooms", id, room))
    found = playtest(plan, RunOptions(runs=2))["unplayed"]
    assert [(one["key"], one["what"][:36]) for one in found] == [
        ("1", "ghouls has no stat block, and wasn't"),
        ("1", "Only prose: “Save or die of fright.”"),
        ("2", "'hurt Zed 1' is skipped: There is no"),
    ]


@pytest.mark.parametrize("ending", [".mhtml", ".MHT", ".xhtml", ".html"])
def test_a_saved_page_is_read_as_the_document_that_it_is(tmp_path, ending):
    page = "<html><body><h1>Keep</h1><h2>1. Caf=C3=A9</h2><p>Dust.</p><h2>2. Hall</h2><p>Mud.</p>"
    head = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n"
    head += "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n"
    text = f"{head}\n{page}\n--b--\n" if "mht" in ending.lower() else page.replace("=C3=A9", "é")
    (path := tmp_path / f"keep{ending}").write_text(text, encoding="utf-8")
    request = Request(path, "attrition")
    assert [one.name for one in request.plan().world.homebrew.rooms.values()] == ["Café", "Hall"]


def test_a_document_has_no_number_to_tune(tmp_path):
    (path := tmp_path / "keep.pdf").write_bytes(b"%PDF-1.4\0")
    with pytest.raises(Malformed, match="needs a number marked"):
        Request(path).to_try(None)
