"""Who may do what, written apart from the product. Whatever isn't here fails the soak.

The table has Ana (a Mystic, the owner's), Bram (another player's), Dee (dead, the bereaved
player's), Citlali (free) and an Ogre. It is furnished by `soak.places`, and Ana has written Diary.
"""

from base64 import b64encode
from pathlib import Path

from soak import places
from tests.web.serving import dropped

NOBODY = frozenset()
GM = frozenset(("gm",))
OWNER = GM | {"owner"}
NEWCOMERS = GM | {"bereaved", "seatless"}
SEATED = OWNER | NEWCOMERS | {"other"}
INVITED = SEATED | {"join"}
STRANGERS = frozenset(("freed", "wrong", "none", "room"))
EVERYONE = INVITED | STRANGERS


def _each(who, things):
    return dict.fromkeys((one.strip() for one in things.replace("\n", ";").split(";")), who)


SOUND_LINES = {
    **_each(
        GM,
        """map list; map place 2 10,10,5,5; map accept; map clear 1 --map 2; map share off
        map reveal 2; map hide 1; map cover 1,1,2,2; map uncover 1 --map 1; map rename Cellars
        map remove 1; map enter 1; journal reveal Plot; journal hide Nan; journal close
        journal write Nan --text Gone; journal write Diary --gm-text Lies; journal remove Nan
        journal show Plot; journal remove Plot; room note 1 Jammed; room note 1 --remove 1
        room mark 1 1 used; room put 2 Chest; bring Chest; stash Urn --here""",
    ),
    **_each(
        OWNER,
        """journal write Diary --text Rain; journal remove Diary; give Ana Chest Darts --uses 2
        drop Ana Darts --gone""",
    ),
    **_each(SEATED - {"seatless"}, "journal write Rumours --text Eels"),
    **_each(SEATED, "journal list; journal show Nan; search eels; show Chest"),
}
"""These have all that they need, so they have to succeed for whoever may give them."""
UNHEARD_OF = ("answer Ana 5 --to 1", "journal show Plot", "journal remove Plot")
"""What they name is secret, so a player is told that there is no such thing."""
LINES = {
    **SOUND_LINES,
    **_each(
        GM,
        """cancel Ana; unlucky; hurt Ana 1; heal Ana 1; stress Ana; relax Ana; afflict Ana paranoia
        trigger Ana addiction; cure Ana addiction; corrupt Ana; cleanse Ana; veto cracks scream
        unveto cracks scream; reword cracks scream Howl; fulfil Ana; sample; monster Orc --hd 1
        remove Ana; away Ana; back Ana; set Ana level=9; ruling ties=pass; time 1 turn; sleep
        effect Ana Lucky; lift Ana lucky; reveal; table remove phobias; table rename phobias Fears
        stash Mule; loot Ana 5 gp; earn Ana 5; xp Ana 5; level Ana; downtime 1 day; appear Ogre
        assault Ogre; morale Ogre; wander off; explore; enter 1; adventure start; bestiary list
        buy Ana Rope --price 0; sell Ana Rope --price 9; carry Ana Gem --value 9; adventure show
        suffer Ana addiction; feature remove brittle; adventure list; adventure use Mill
        adventure rename Mill Weir; adventure remove Mill; round; round --ambushed; leave; town
        depart; shop open; save Ana dex --damage 1; dodge Ana --damage 1 --half
        count Ana brittle 1; recharge Ana brittle; prevent; carry Ana Gem --gm-text Cursed
        check Ana str --fail 'heal me 9'; adventure new Barrow; room set 1 --name Weir
        room remove 1; room split 1 door; room join 1 2; room settle 1 1 no
        bestiary set Newt --hd 1; bestiary remove Newt; resume""",
    ),
    **_each(
        OWNER,
        """answer Ana 5; save Ana dex; check Ana str; magic Ana --difficulty 9; react Ana
        initiative Ana; dodge Ana; attack Ana Ogre; strike Ana Ogre; horror Ana; sate Ana addiction
        exposure Ana con; favour Ana skull; invoke Ana rain; restore Ana Bram wounds; sense Ana Ogre
        rename Ana Anna; learn Ana Maps; forget Ana Locks; carry Ana Oil; drop Ana Rope; rest Ana
        lunch Ana; note Ana hello; undo; redo; amend Ana Rope --name Cord; use Ana Rope; share Ana
        wield Ana Rope; stow Ana Rope; give Ana Citlali Rope; pay Ana 1; buy Ana Rope; sell Ana Rope
        loyalty Ana; cast Ana Sleep; pass Ana; ability Ana brittle""",
    ),
    **_each(SEATED - {"seatless"}, "roll d20; note hello; table roll phobias"),
    **_each(NEWCOMERS, "add Wren"),
    **_each(
        SEATED,
        """log; show; show Ana; show Ogre; pending; rulings; help; rules A2; prices
        odds dice d6; odds save --stat 9; odds attack --ac 9; odds damage d6; odds invoke
        odds restore; odds breaking --will 9 --rules pulque; table list; table show phobias""",
    ),
    # The GM's ways of giving a command that players have too.
    **_each(
        GM,
        """save all dex; save Ana,Bram dex; save Ogre; initiative; attack Ogre Ana; favour Ana 5
        note Ogre hello; answer GM 5; answer Ogre 5; answer Ana 5 --to 1; table show malpractice
        table roll MALPRACTICE; rest Ana --sedated; rest Ana --extended""",
    ),
    # These read or write a file, or start the program.
    **_each(
        NOBODY,
        """new --rules pulque; play; serve --port 0; table read t.csv; table import t.csv
        table export phobias t.csv; pack make p.toml; pack check p.toml; pack use p.toml
        playtest s.txt; recap r.md; export e.json; import e.json; backup b.onemore; sheet s.pdf
        reference r.pdf; doctor; backups list; backups restore 1
        odds dice d6 --pack p.toml
        bestiary read b.md; adventure read a.md; bestiary import b.md; adventure import a.md
        adventure export a.md; map add m.png; journal write Diary --picture p.png""",
    ),
}
GM_OPTIONS = ("--secret", "--force")
"""On whichever command has them. With `--odds`, a move is for the same seats as without."""

SOUND_ROUTES = {
    **_each(INVITED, "GET /api/map; GET /journal"),
    **_each(INVITED | {"room"}, "GET /page/maps/players; GET /page/journal/picture/{digest}"),
    **_each(GM, "GET /page/maps/gm; POST /page/maps/look; POST /page/maps/add"),
    "POST /page/journal/picture": GM,
}
"""As `SOUND_LINES`."""
ROUTES = {
    **SOUND_ROUTES,
    **_each(EVERYONE, "GET /openapi.json; GET /static; GET /gm/{token}; GET /join/{token}"),
    **_each(EVERYONE, "GET /forecast/report.css; GET /room/{token}"),
    "GET /room": INVITED | {"room"},
    **_each(
        INVITED,
        """GET /; GET /api/state; SOCKET /api/live; GET /log; GET /rules; GET /play
        GET /page/panel/{name}; GET /odds; GET /paper; GET /paper/sheet.pdf; GET /paper/recap.md
        GET /paper/recap; GET /page/poll; POST /page/own-dice""",
    ),
    **_each(SEATED, "POST /api/commands; POST /page/commands"),
    **_each(
        GM,
        """GET /gm; GET /rulings; GET /rows; GET /page/complete; POST /page/begin; GET /forecast
        POST /page/forecast; POST /page/forecast/cancel; GET /tables; GET /tables/export
        POST /page/forecast/turn; POST /page/forecast/aim; POST /page/forecast/keep
        POST /page/tables/read; POST /page/tables/accept; GET /paper/reference.pdf
        GET /paper/character.json; GET /paper/campaign.json; GET /paper/pack.toml
        GET /paper/backup.onemore; GET /prep; GET /prep/adventure; POST /page/prep/read
        GET /page/prep/progress; POST /page/prep/draw; POST /page/prep/edit
        POST /page/prep/keep; GET /prep/adventure.md""",
    ),
    **_each(
        GM,
        """GET /campaigns; POST /page/campaigns/continue; POST /page/campaigns/rename
        POST /page/campaigns/put-away; POST /page/campaigns/copy; POST /page/campaigns/restore
        POST /page/campaigns/import""",
    ),
    **_each(
        GM,
        """GET /homebrew; POST /page/homebrew/draw; POST /page/homebrew/try
        POST /page/homebrew/keep; POST /page/homebrew/remove
        POST /page/homebrew/pack/read; POST /page/homebrew/pack/keep
        POST /page/tables/replacing""",
    ),
    "POST /page/character": GM,
    "POST /api/seats": GM | {"join"},
    "POST /page/sit": INVITED - GM,
    **_each(GM, "POST /page/base; POST /page/claim; POST /page/joining; POST /page/free"),
    **_each(GM, "POST /page/free-all; POST /page/renew; POST /page/renew-gm"),
}
"""Tried in this order, as the last ones take seats away. A link's own token opens it."""
QUERIES = {
    "/paper/sheet.pdf?name=Ana": OWNER,
    "/paper/sheet.pdf?name=Ana&secrets=1": GM,
    "/paper/recap.md?secrets=1": GM,
    "/paper/recap?secrets=1": GM,
    "/paper/character.json?name=Ana": GM,
    "/tables/export?table=malpractice&format=csv": GM,
    "/page/panel/attack?who=Ogre": GM,
}
"""Where what is asked for narrows who may ask."""
NOT_BY_COOKIE = {"GET /play": GM}
ONLY_BY_COOKIE = {"POST /page/sit": {"join"}, "GET /room": {"room"}}
ONLY_BY_COOKIE |= {name: {"room"} for name, who in SOUND_ROUTES.items() if "room" in who}
NOTES = b"## 1. Weir\n2 newts (AC 7, HD 1, ML 6). 3 efts lurk.\n## 2. Bank\nMud. Save or take 1d6."
_DRAFT = {
    **{"reading": "latest", "way": "", "only": None, "title": "", "play": True, "replace": []},
    "edits": [
        {"do": "save", "of": "monster Newt", "fields": {"ac": "14"}, "changed": ["ac"]},
        {"do": "split", "of": "room 2. Bank", "rest": "Save or take 1d6."},
    ],
}
_ROOM = {"key": "3", "name": "Ford", "text": "A newt.", "kind.1": "Newt", "damage.1": "1d6"}
_RULE = {
    **{"name": "Jumpy", "lasts": "1d4 turns", "change.max_hp": "1", "stops.lunch": "on"},
    **{"edge.1": "", "edge.1.give": "dis", "edge.1.tag": "dark", "edge.1.stat": "dex"},
    **{"when.1": "", "when.1.on": "failure", "when.1.chance": "1-in-6", "when.1.do.1": ""},
    **{"when.1.do.1.command": "hurt", "when.1.do.1.amount": "1d4"},
    **{"bearer.1": "", "bearer.1.kind": "items", "bearer.1.items": "rope"},
}
_PACK = {"name": "ours.toml", "data": b64encode(b"format = 1\nmonsters.Newt.hd = 1").decode()}
_EXPORT = (Path(__file__).parent.parent / "tests/formats/2/pulque-character.json").read_bytes()
BODIES = {
    "POST /page/maps/look": places.BOOK,
    "POST /page/maps/add": places.STRIPES,
    "POST /page/journal/picture": b'{"line": "journal write Eel", "name": "e.png"}\n'
    + places.PORTRAIT,
    "POST /page/character": {
        "file": {"data": b64encode(_EXPORT).decode()},
        "name": "Zed",
        "key": "z",
    },
    "POST /page/homebrew/pack/read": {"file": _PACK},
    "POST /page/homebrew/pack/keep": {"file": _PACK, "key": "p", "replace": []},
    "POST /page/homebrew/draw": {"section": "features", "fields": _RULE, "add": "when.1.do"},
    "POST /page/homebrew/try": {"section": "features", "fields": _RULE, "move": "save Ana dex"},
    "POST /page/homebrew/keep": {"section": "features", "id": "", "fields": _RULE},
    "POST /page/homebrew/remove": {"section": "items", "id": "rope"},
    "POST /api/commands": {"line": "show", "key": None},
    "POST /page/commands": {"line": "show", "key": None, "real": False},
    "POST /page/begin": {"rules": "pulque", "name": "Tuesdays", "sample": True, "adventure": False},
    "POST /page/campaigns/continue": {"id": "0.onemore"},
    "POST /page/campaigns/rename": {"id": "0.onemore", "name": "Fridays"},
    "POST /page/campaigns/put-away": {"id": "0.onemore", "away": True},
    "POST /page/campaigns/copy": {"id": "0.onemore"},
    "POST /page/campaigns/restore": {"id": "0.onemore", "backup": 1},
    "POST /page/campaigns/import": b'{"onemore": "campaign", "format": 2, "state": {}}',
    "POST /api/seats": {"character": "Citlali"},
    "POST /page/sit": {"character": "", "ask": False},
    "POST /page/base": {"rules": "pulque"},
    "POST /page/own-dice": {"own": False},
    "POST /page/claim": {"seat": 1, "character": 1, "allow": True},
    "POST /page/joining": {"open": True},
    "POST /page/free": {"seat": 6},  # whoever has just taken Citlali
    "POST /page/forecast": {"ahead": {"fights": 1}, "policy": "careless", "rooms": ""},
    "POST /page/forecast/turn": {"knob": "absent//1", "to": "on", "by": 0},
    "POST /page/forecast/aim": {
        "knob": "level//1",
        "room": "1",
        "outcome": "any_dead",
        "one_in": 9,
    },
    "POST /page/forecast/keep": {"key": "f"},
    "POST /page/prep/read": dropped(("a.md", NOTES)),
    "POST /page/prep/draw": _DRAFT | {"open": "room 1. Weir", "search": "", "more": ["rooms"]},
    "POST /page/prep/edit": _DRAFT
    | {"key": "e", "edit": {"do": "save", "of": "new room", "fields": _ROOM, "changed": [*_ROOM]}},
    "POST /page/prep/keep": _DRAFT | {"key": "k"},
    "POST /page/tables/replacing": b"d4 Omens\n1-3 A crow\n4 Two crows\n",
    "POST /page/tables/read": b"d4 Omens\n1-3 A crow\n4 Two crows\n",
    "POST /page/tables/accept": b"d4,Omen\n1-3,A crow\n4,Two crows\n",
}

SOUND_PANELS = {**_each(INVITED, "map; journal; link; write"), "room-note": GM}
PANELS = {
    **SOUND_PANELS,
    **_each(INVITED, "newcomer; dice; note; rule; join; sheet; condition; item; coins"),
    **_each(OWNER, "cast; abilities; town; loyalty; items"),
    **_each(GM, "counts; loot; assault; crowd; rooms; look; wander; initiative; tools"),
    **_each(OWNER, "attack; stat; magic; dodge; rest; slot; more; deeds; invoke; restore; sense"),
    **_each(
        GM, "call; horror; stress; camp; time; monster; seats; reword; harm; edit; effect; afflict"
    ),
}
"""Each as it is opened on Ana."""
