"""Lines as people type them, help, completion, the log and secrets."""

import pytest

from onemore.app.completion import complete
from onemore.app.tools.definition import every_command, order_from
from onemore.app.tools.help import grouped
from onemore.engine.orders import parse
from onemore.storage import seats
from tests.support import give, new_host


@pytest.fixture
def host(tmp_path):
    with new_host(tmp_path, "pulque") as host:
        give(host, "sample", "monster Orc --hd 7 --hp 4321 --count 2")
        yield host


@pytest.fixture
def ana(host):
    with host.campaign.writing():
        seat, _ = seats.open_seat(host.campaign)
        seats.hold(host.campaign, seat, host.world.party()[0])
        return host.remote_for(seats.player(host.campaign, seat))


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("sav Ana", "malformed", "Did you mean save?"),
        ("save Anna", "unknown", "Did you mean Ana?"),
        ("save Ana --spned 1", "malformed", "Did you mean --spend?"),
        ("save Ana dex wis", "malformed", "no use for 'wis'"),
        ("save Ana --adv --adv", "malformed", "twice"),
        ("save Ana --dice", "malformed", "needs FACES"),
        ("add O'Brien", "malformed", '"O\'Brien"'),
        ("add a+b", "malformed", "can't be a name"),
        ("add Cy --stats con=3", "malformed", "each of"),
        ("add Cy --ac 3", "illegal", "no --ac"),
        ("time 99999 weeks", "malformed", "1,000 weeks"),
        ("stress Ana 101", "malformed", "0 to 100"),
        ("unlucky", "illegal", "belongs to attrition"),
        ("table lst", "malformed", "Did you mean list?"),
        ("rules paranoya", "unknown", "Did you mean paranoia?"),
    ],
)
def test_a_mistake_is_named(host, line, code, words):
    reply = host.run(line)
    assert reply.code == code and words in reply.error


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("time 1 turn  # it's a long walk", ["time", "1", "turn"]),
        ("note 'room # 4' #", ["note", "room # 4"]),
        ('carry Ana Key #4 "#"', ["carry", "Ana", "Key", "#4", "#"]),
    ],
)
def test_only_a_lone_hash_starts_a_comment(line, words):
    assert parse(line).words == words


def test_every_command_has_help_a_heading_and_an_example_that_parses():
    commands = every_command().values()
    assert {one.name for found in grouped().values() for one in found} == set(every_command())
    for command in commands:
        assert command.help.endswith(".")
        assert parse(command.example).command is command


def test_an_order_stays_what_it_was_when_its_picture_is_read():
    order = order_from("journal write Nan --picture nan.png")
    read = order.with_value(param := order.unread[0], b"pixels")
    assert type(read) is type(order) and not read.unread and order.unread
    assert read.plain == order.plain | {param.name: b"pixels"}


def test_rules_mark_what_is_ours(host):
    assert "G5 Moving the clock (House)" in give(host, "rules g5").result["text"]
    assert "**Ruling:**" in give(host, "rules hopeless").result["text"]
    assert "### K1 Exposure" in give(host, "rules exposure").result["text"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("atta", ["attack"]),
        ("mag", []),
        ("table s", ["show"]),
        ("attack Ana o", ['"Orc 1"', '"Orc 2"']),
        ('attack Ana "Orc 2', ['"Orc 2"']),
        ("save Ana,b", ["Ana,Bram"]),
        ("save Ana w", ["will"]),
        ("drop ana ob", ['"Obsidian knife"']),
        ("check Ana int --using tr", ["Tracking"]),
        ("check Ana --adv --using Rope i", ["int"]),
        ("rest Ana --s", ["--safe", "--sedated", "--secret"]),
        ("favour Mo sk", ["skull"]),
        ("nonsense ", []),
    ],
)
def test_completion(host, line, expected):
    assert [one.text for one in complete(host.world, line)] == expected


def test_the_log_is_paged_and_searched(host):
    give(host, *(f"note 'day {day} in ŁÓDŹ'" for day in range(9)), "undo")
    found = give(host, "log --search łódź --last 3").result["entries"]
    assert [(one["kind"], one["undone"]) for one in found] == [
        ("command", False),
        ("command", True),
        ("undo", False),
    ]
    assert give(host, f"log --last 1 --before {found[0]['id']}").log == ["Note: day 6 in ŁÓDŹ"]


def test_a_secret_is_hidden_until_revealed_and_again_if_that_is_undone(host, ana):
    def sees(words):
        return any(words in str(give(ana, line).json()) for line in ("log", "show", "show 'Orc 1'"))

    give(host, "note Ana 'a doppelganger' --secret", "roll 7771 --secret", "hurt 'Orc 1' 1")
    assert not any(map(sees, ("doppelganger", "7771", "432")))
    assert give(ana, "log --search 7771").log == []
    give(host, "reveal")
    assert sees("7771") and not sees("doppelganger")
    give(host, "undo")
    assert not sees("7771")


def test_no_reveal_gives_a_hidden_monster_away(host, ana):
    give(host, "monster Imp --hd 1 --count 1d4 --hidden")
    assert "hidden monsters" in host.run("reveal").error
    assert "imp " not in str(give(ana, "log").json()).lower()


@pytest.mark.parametrize(
    "line",
    [
        "save Bram",
        "save all",
        "initiative",
        "time 1 round",
        "set Ana hp=6",
        "undo",
        "check Ana dex --force",
        "roll d6 --secret",
        "add Cy",
        "note Bram hello",
        "attack Ana Bram --dice 20",
        "table read x.txt",
    ],
)
def test_a_player_is_kept_to_their_own(host, ana, line):
    before = host.world
    assert ana.run(line).code == "forbidden"
    assert host.world == before


def test_a_player_rolls_what_the_gm_calls_for_and_may_undo_it(host, ana):
    give(host, "save all dex --real")
    assert [one["yours"] for one in give(ana, "pending").pending] == [True, False, False, False]
    assert give(ana, "answer Ana 19").result["Ana"]["passed"]
    assert len(give(ana, "undo").pending) == 4


def test_a_key_acts_once_even_for_a_refusal(host, ana):
    first = ana.run("roll 1000d6", key="a").json()
    assert ana.run("roll 1000d6", key="a").json() == first
    assert host.run("roll 3", key="a").result == {"total": 3}
    refused = ana.run("drop Ana Gem", key="b")
    give(host, "carry Ana Gem")
    assert ana.run("drop Ana Gem", key="b") == refused
