"""A full disk (SQLite's limit on pages), a failed write (the limit on a file's size), and a file
that is deleted or has a backup restored or copied over it during play."""

import shlex

import onemore
from onemore.storage import Campaign
from soak import scans
from soak.judging import check_whole, known_command
from soak.programs import Script, Server
from tests.random_play import random_world

FIGURES = (
    "{pages} full disks and {bytes} failed writes, at the prompt and the server, each refused and "
    "then given again; {restored} backups put in the campaign's place; "
    "{answered:,} answered commands kept; {pictures} pictures refused and then stored"
)
FAILURES_A_CAMPAIGN = 20
MOST_COMMANDS = 200


def check(trial):
    for number in range(trial.size(400, 40) // FAILURES_A_CAMPAIGN):
        path, world = trial.folder / f"{number}.onemore", random_world(trial.random)
        Campaign.create(path, world).close()
        _leave_room(trial, "")
        with (Script, Server)[number % 2](trial, path) as program:
            program.give("show")
            backup = path.read_bytes(), world
            for failure in range(FAILURES_A_CAMPAIGN):
                kind = ("pages", "bytes")[failure % 2]
                world = _fail_once(trial, program, path, world, kind, f"{number}/{failure}")
                if world is None:
                    return
            _restore(trial, program, path, *backup)
    for number in range(trial.size(20, 2)):
        scans.campaign_with_a_scan(trial, path := trial.folder / f"maps-{number}.onemore")
        with (Script, Server)[number % 2](trial, path) as program:
            program.give("show")
            for kind in ("pages", "bytes"):
                _fail_with_a_picture(trial, program, path, kind)


def _fail_with_a_picture(trial, program, path, kind):
    """The room ends before the picture begins, or anywhere in it."""
    scan = scans.next_scan(trial, path)
    room = path.stat().st_size + trial.random.randrange(-len(scan.data) // 4, len(scan.data))
    _leave_room(trial, f"{kind} {room // 4096 if kind == 'pages' else room}")
    reply = scans.add(program, scan)
    case = f"{type(program).__name__}, adding a picture with room for {room} in {kind}: {reply}"
    trial.expect("disk" in reply.get("error", ""), "the failure wasn't told", case)
    check_whole(trial, path, [scan.before], case)
    scans.check_pictures(trial, path, case)
    _leave_room(trial, "")
    again = scans.add(program, scan)
    trial.expect(again["ok"], "it is still refused once there is room", (again, case))
    check_whole(trial, path, [scan.after], case)
    scans.check_pictures(trial, path, case)
    trial.figures["pictures"] += 1


def _restore(trial, program, path, backup, world):
    case = type(program).__name__
    if trial.random.random() < 0.5:
        path.unlink()
        reply = program.give("roll d6")
        trial.expect("deleted" in reply.get("error", ""), "the loss wasn't told", (reply, case))
    if trial.random.random() < 0.5:
        path.write_bytes(backup)
    else:
        (copy := path.with_suffix(".copy")).write_bytes(backup)
        restored = onemore.run(path, f"backups restore {shlex.quote(str(copy))}")
        trial.expect(restored["ok"], "a backup can't be restored", (restored, case))
    line, after = known_command(trial.random, world)
    reply = program.give(line)
    trial.expect(reply["ok"], "play doesn't go on in the backup", (reply, case))
    check_whole(trial, path, [after], f"{case}, after a backup was put back")
    trial.figures["restored"] += 1


def _leave_room(trial, room):
    (trial.folder / "room.new").write_text(room)
    (trial.folder / "room.new").replace(trial.folder / "room")


def _fail_once(trial, program, path, world, kind, name):
    # The write fails in the journal, in the file's old pages, or as the file grows.
    size = path.stat().st_size
    amount = (
        1 if kind == "pages" else trial.random.choice((size, *trial.random.sample(range(size), 3)))
    )
    _leave_room(trial, f"{kind} {amount}")
    for count in range(MOST_COMMANDS):
        (line, after), key = known_command(trial.random, world), f"{name}/{count}"
        reply = program.give(line, key)
        if not reply["ok"]:
            break
        world = after
        trial.figures["answered"] += 1
    case = (
        f"{type(program).__name__}, with room for {amount} {kind} of {size} bytes: {line}: {reply}"
    )
    trial.expect("disk" in reply.get("error", ""), "the failure wasn't told", case)
    trial.figures[kind] += 1
    # Half the time nobody else opens the file first, so the program has to recover by itself.
    if trial.random.random() < 0.5 and check_whole(trial, path, [world], case) != world:
        return None
    _leave_room(trial, "")
    again = program.give(line, key)
    stuck = "disk" in again.get("error", "")
    trial.expect(not stuck, "it is still refused once there is room", (again, case))
    return after if check_whole(trial, path, [after], case) == after else None
