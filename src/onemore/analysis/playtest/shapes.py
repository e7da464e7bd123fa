"""The shape of a playtest's report, as JSON."""

from typing import Literal, NotRequired, TypedDict

from onemore.analysis.playtest.intervals import Chance

Outcome = Literal[
    "any_crack",
    "any_insanity",
    "any_mutation",
    "any_homicidal",
    "any_dead",
    "any_consumed",
    "party_lost",
    "party_down",
    "fell_back",
    "turned_back",
]
"""Those that the manual promises. A ruleset's `setbacks` may add more."""
Outcomes = dict[Outcome, Chance]


class Room(TypedDict):
    """Every chance and mean is of all the runs, whether or not they came so far."""

    key: str
    name: str
    reached: Chance
    any_crack: Chance
    any_insanity: Chance
    any_mutation: Chance
    any_homicidal: Chance
    any_dead: Chance
    any_consumed: Chance
    party_lost: Chance
    party_down: Chance
    fell_back: Chance
    turned_back: Chance
    camped: Chance
    dark: Chance
    no_food: Chance
    damage: float
    stress: float


class AtLine(TypedDict):
    """Something at a script's line, or in a room."""

    line: int
    text: str


class Mishap(AtLine):
    who: str
    what: str


class Stage(AtLine):
    """It ends with that line, played for the `time`th time. By then, trouble has that chance."""

    time: int
    trouble: float


class FirstTrouble(AtLine):
    p: float
    who: dict[str, float]
    what: dict[str, float]


class Unplayed(AtLine):
    """A line that was skipped, or refused with an `error`. `first` is a run."""

    runs: int
    times: int
    first: int
    error: NotRequired[str]


class Band(TypedDict):
    """A value for each stage, which is null where they aren't in the party."""

    low: list[int | None]
    median: list[int | None]
    high: list[int | None]


class Harm(TypedDict):
    """What a Crack or an Insanity did. Stress, damage and Cracks are means over all the runs."""

    id: str
    name: str
    table: str
    p: float
    stress: float
    damage: float
    crack: float
    lost: float


class Spread(TypedDict):
    """`hops[n]` is the chance that the farthest any Stress went was through n allies."""

    stress: float
    from_allies: float
    hops: list[float]


class StressFrom(TypedDict):
    cause: str
    allies: bool
    stress: float


class RunsOut(Chance):
    """The chance of entering a room with none, and the key of the median first such room."""

    room: str


class Tried(Chance):
    value: int


class Tuned(TypedDict):
    outcome: Outcome
    target: float
    value: int
    reached: bool
    curve: list[Tried]


class Played(TypedDict):
    """What is said of any plan."""

    title: str
    rules: str
    rulings: dict[str, str]
    policies: dict[str, str]
    conduct: dict[str, str]
    likely: list[Outcome]
    outcomes: Outcomes
    refused: list[Unplayed]
    runs: int


class Compared(Played):
    difference: Outcomes


class Paired(TypedDict):
    """A change, with the rooms as they were and as they are with it, in the same runs."""

    change: Compared
    before: list[Room]
    after: list[Room]


Sample = Literal["typical", "worst"]


class LeftOut(TypedDict):
    key: str
    what: str


class Coverage(TypedDict):
    """How many rooms the adventure has, how many are on the route, and how many of those had
    nothing left out and were reached."""

    rooms: int
    route: int
    whole: int


class Report(Played):
    stopped: bool
    seed: int
    characters: dict[str, dict[str, float]]
    stages: list[Stage]
    tracks: dict[str, dict[str, Band]]
    first_trouble: list[FirstTrouble]
    harm: list[Harm]
    spread: Spread
    skipped: list[Unplayed]
    worst: int
    typical: int
    samples: dict[Sample, list[Mishap]]
    assumptions: list[str]
    unplayed: list[LeftOut]
    coverage: Coverage
    range: list[Compared]
    rooms: list[Room]
    runs_out: dict[str, RunsOut]
    lasts: list[str]
    stress_from: list[StressFrom]
    compare: NotRequired[list[Compared]]
    what_if: NotRequired[list[Compared]]
    tune: NotRequired[Tuned]
