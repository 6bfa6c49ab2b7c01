"""The keys of `[[events]]`."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from efsdesk.engine.record_shapes import Count, Prose, Record, Turn, Where, plain_name

MOST_EVENTS = 1000
MOST_PARTS = 200
"""The conditions, or the effects, of one event."""
MOST_REPEATS = 100
"""In one turn, of an event that only other events set off."""
MOST_DEPTH = 8
"""Of conditions within conditions, or of choices within choices."""


Deed = Literal["arrive", "withdraw", "release", "freeze"]
"""The effects on units."""
Path = tuple[str | int, ...]
"""Keys and indexes from an event down to one of its parts, such as ("when", "all", 0)."""
Amount = Annotated[int, Meta(ge=-9999, le=9999)]
Positive = Annotated[int, Meta(ge=1, le=9999)]


class When(Record, frozen=True, kw_only=True):
    """A condition, which holds if all its keys do. Units are named by an id, a formation or a side."""

    turn: Turn | None = None
    from_turn: Turn | None = None
    until_turn: Turn | None = None
    phase: str = ""
    weather: str = ""
    side: str = ""
    unit: Annotated[str, Meta(description="Only these units count as entering or coming near")] = ""
    holds: Where | None = None
    enters: Where | None = None
    near: Where | None = None
    within: Annotated[Count, Meta(description="How many hexes away is near")] = 1
    lost: str = ""
    exits: str = ""
    count: Annotated[Positive, Meta(description="How many hexes are held, or units lost or exited")] | None = None
    losses: Annotated[Positive, Meta(description="The side has lost at least so many steps")] | None = None
    score: Annotated[Amount, Meta(description="The side has at least so many points")] | None = None
    roll: Annotated[Positive, Meta(description="A die, rolled once a turn, shows this or less")] | None = None
    die: Annotated[int, Meta(ge=2, le=100, description="Its sides; by default the game's die")] | None = None
    after: Annotated[str, Meta(description="The id of an event, or of an answer to a choice")] = ""
    delay: Annotated[Count, Meta(description="So many turns after it")] = 0
    all: tuple["When", ...] = ()
    any: tuple["When", ...] = ()
    not_: "When | None" = field(default=None, name="not")


class Answer(Record, frozen=True, kw_only=True):
    text: str
    id: Annotated[str, Meta(description="For another event to come after")] = ""
    price: Annotated[Count, Meta(description="The victory points that it costs")] = 0
    then: tuple["Then", ...] = ()


class Then(Record, frozen=True, kw_only=True):
    """What is done. Units are named by an id, a formation or a side."""

    message: Prose = ""
    arrive: str = ""
    withdraw: str = ""
    release: str = ""
    freeze: str = ""
    lift: Annotated[str, Meta(description="The name of a limit on movement")] = ""
    points: Amount = 0
    supply: Amount = 0
    replacements: Amount = 0
    air: Amount = 0
    type: Annotated[str, Meta(description="Of the replacements or the air points")] = ""
    weather: str = ""
    option: str = ""
    value: Annotated[str, Meta(description="The option's new value; by default it is on", extra={"kind": "word"})] = ""
    choice: Annotated[Prose, Meta(description="A question for the side")] = ""
    side: str = ""
    power: Annotated[str, Meta(description="In a game of several powers, the one that gets the supply")] = ""
    at: Where | None = None
    turns: Annotated[Turn, Meta(description="Of a freeze or the weather, this turn included")] | None = None
    answers: tuple[Answer, ...] = ()
    wins: str = ""
    level: Annotated[str, Meta(description="Of the victory, such as decisive")] = ""
    draw: bool = False
    ends: Annotated[bool, Meta(description="The game ends, and is judged as it stands")] = False

    def units_to(self, deed: Deed) -> str:
        """Its name for the units to which it does this, if any."""
        return {"arrive": self.arrive, "withdraw": self.withdraw, "release": self.release, "freeze": self.freeze}[deed]


class Event(Record, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="For another event to come after")] = ""
    title: Annotated[str, Meta(description="A few words for the turn track, the log and the score sheet")] = ""
    when: When
    then: tuple[Then, ...] = ()
    repeat: bool = False
    secret: bool = False


def conditions(when: When, path: Path = ("when",)) -> Iterator[tuple[Path, When]]:
    """It and all that are within it."""
    yield path, when
    for key, parts in (("all", when.all), ("any", when.any)):
        for n, part in enumerate(parts):
            yield from conditions(part, (*path, key, n))
    if when.not_ is not None:
        yield from conditions(when.not_, (*path, "not"))


def demanded(when: When) -> list[When]:
    """It and every condition that its `all` demands."""
    return [when, *(inner for part in when.all for inner in demanded(part))]


def name_of(index: int, event: Event) -> str:
    """For a message about the file."""
    return f"event {index + 1} ({event.title or event.id})" if event.title or event.id else f"event {index + 1}"


def effects(then: tuple[Then, ...], path: Path = ("then",)) -> Iterator[tuple[Path, Then]]:
    """These, and those of every answer to their choices."""
    for n, effect in enumerate(then):
        yield (*path, n), effect
        for number, answer in enumerate(effect.answers):
            yield from effects(answer.then, (*path, n, "answers", number, "then"))


def decide_the_game(events: Iterable[Event]) -> bool:
    return any(then.points or then.wins or then.draw for event in events for _, then in effects(event.then))


def ids_given(event: Event) -> list[str]:
    answers = (answer.id for _, then in effects(event.then) for answer in then.answers)
    return [plain_name(id) for id in (event.id, *answers) if id]


def answers_to(choice: Then) -> tuple[Answer, ...]:
    """A single answer is an offer, which can be declined for nothing."""
    return choice.answers if len(choice.answers) > 1 else (*choice.answers, Answer(text="Decline"))


def stocks_of(then: Then) -> list[tuple[str, int]]:
    """Each stock that it changes, with the amount."""
    amounts = {"supply": then.supply, "replacements": then.replacements, "air": then.air}
    return [(stock, amount) for stock, amount in amounts.items() if amount]


def ends_the_game(then: Then) -> bool:
    return bool(then.wins or then.draw or then.ends)
