"""Whether an event's condition holds (EVT-1, EVT-2)."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.draft import Draft, Passage
from efsdesk.engine.events.event_rules import rings
from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.memory import Memory, happenings
from efsdesk.engine.events.records import When, conditions
from efsdesk.engine.position import Position
from efsdesk.engine.record_shapes import Where, plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.scoring.casualties import Loss, exited, losses
from efsdesk.engine.state import State
from efsdesk.engine.zones import area_of


class Happening(Struct, frozen=True):
    """Something that made a condition hold, and that the event uses up: `name` in its memory becomes `used`.

    Play brings only so many entries and losses, but events can follow each other without end: those are `chained`.
    """

    name: str
    used: int
    chained: bool = False


class Condition:
    """A `When` with its names in the event's memory, made once for a game."""

    def __init__(self, when: When, memory: Memory, key: str = "when") -> None:
        self.when, self._memory, self._key = when, memory, key
        self._side = plain_name(when.side)
        self._all = self._parts(when.all, "all")
        self._any = self._parts(when.any, "any")
        self._not = [] if when.not_ is None else self._parts([when.not_], "not")

    def _parts(self, parts: Sequence[When], key: str) -> list["Condition"]:
        """Those with a die come last, so that none is rolled for nothing."""
        made = [Condition(part, self._memory, f"{self._key}.{key}{n}") for n, part in enumerate(parts)]
        return sorted(made, key=lambda part: any(inner.roll for _, inner in conditions(part.when)))

    def watchers(self) -> Iterator["Condition"]:
        """It and those within it that must be told of moves."""
        if self.when.enters is not None or self.when.near is not None:
            yield self
        for part in (*self._all, *self._any, *self._not):
            yield from part.watchers()

    def reasons(self, draft: Draft, phase: str) -> list[Happening] | None:
        """None if it does not hold."""
        if not self._in_time(draft, phase) or (found := self._happenings(draft)) is None:
            return None
        if not self._stands(draft) or any(part.reasons(draft, phase) is not None for part in self._not):
            return None
        for part in self._all:
            if (more := part.reasons(draft, phase)) is None:
                return None
            found += more
        if self._any:
            holding = [more for part in self._any if (more := part.reasons(draft, phase)) is not None]
            if not holding:
                return None
            found += [reason for more in holding for reason in more]
        return None if self.when.roll and self._roll(draft) > self.when.roll else found

    def note(self, draft: Draft, passages: Sequence[Passage]) -> None:
        """Units that move together make one entry."""
        when, scenario = self.when, draft.scenario
        if when.enters is not None:
            area = area_of(scenario, when.enters)
            if any(_comes_into(area, passage) and self._means(draft.now, passage.piece) for passage in passages):
                self._memory.add(draft, f"{self._key}.entered", 1)
        if when.near is not None:
            area = around(scenario, when.near, when.within)
            if any(not area.isdisjoint(passage.path) and self._means(draft.now, passage.piece) for passage in passages):
                self._memory.write(draft, f"{self._key}.passed", 1)

    def forget_passers(self, draft: Draft) -> None:
        """A unit that only passed by was near until events were next looked at."""
        if self.when.near is not None:
            self._memory.write(draft, f"{self._key}.passed", 0)

    def _in_time(self, draft: Draft, phase: str) -> bool:
        when, turn = self.when, draft.state.turn
        if (when.turn or turn) != turn or not (when.from_turn or turn) <= turn <= (when.until_turn or turn):
            return False
        return not when.phase or phase in _phases(draft.scenario, when.phase)

    def _stands(self, draft: Draft) -> bool:
        """The keys that are about the position as it is."""
        when = self.when
        if when.weather and draft.scenario.rules.event_rules().weather(draft.now) != plain_name(when.weather):
            return False
        if when.score is not None and _score(draft.now).get(self._side, 0) < when.score:
            return False
        if when.holds is not None and not self._holds(draft.now, when.holds):
            return False
        return when.near is None or self._is_near(draft, when.near)

    def _holds(self, now: Position, place: Where) -> bool:
        rules, spaces = now.scenario.rules.event_rules(), land_of(now.scenario, place)
        if not self.when.count:
            return bool(spaces) and all(rules.holder(now, space) == self._side for space in spaces)
        return sum(rules.holder(now, space) == self._side for space in spaces) >= self.when.count

    def _is_near(self, draft: Draft, place: Where) -> bool:
        if self._memory.read(draft.state, f"{self._key}.passed"):
            return True
        now, area = draft.now, around(draft.scenario, place, self.when.within)
        return any(self._means(now, piece.id) for space in now.stacks.keys() & area for piece in now.at(space))

    def _means(self, now: Position, id: str) -> bool:
        piece = now.pieces[id]
        if self._side not in ("", piece.side):
            return False
        if self.when.unit:
            return id in groups_in(now).ids(self.when.unit)
        return now.scenario.rules.event_rules().is_troop(now, piece)

    def _happenings(self, draft: Draft) -> list[Happening] | None:
        """The keys that count something, each of which must have enough that the event has not used."""
        found = []
        for key, tally, needed in self._tallies(draft):
            name = f"{self._key}.{key}.used"
            used = self._memory.number(draft.state, name) + needed
            if tally < used:
                return None
            found.append(Happening(name, tally if key == "enters" else used, chained=key == "after"))
        return found

    def _tallies(self, draft: Draft) -> Iterator[tuple[str, int, int]]:
        when, state = self.when, draft.state
        if when.enters is not None:
            yield "enters", self._memory.number(state, f"{self._key}.entered"), 1
        if when.after:
            yield "after", sum(turn + when.delay <= state.turn for turn in happenings(state, when.after)), 1
        if when.lost:
            ids = groups_in(draft.now).ids(when.lost)
            yield "lost", sum(loss.units for loss in _losses(draft.now) if loss.piece.id in ids), when.count or 1
        if when.exits:
            ids = groups_in(draft.now).ids(when.exits)
            yield "exits", sum(piece.id in ids for piece in exited(draft.now)), when.count or 1
        if when.losses:
            yield "losses", sum(loss.steps for loss in _losses(draft.now) if loss.piece.side == self._side), when.losses

    def _roll(self, draft: Draft) -> int:
        """Once a turn. It never takes a die that a player threw for a combat, and a secret one leaves no trace."""
        memory, before = self._memory, draft.state
        turn, _, face = str(memory.read(before, f"{self._key}.roll")).partition(" ")
        if int(turn) == before.turn:
            return int(face)
        draft.change(own_rolls=())
        die = self.when.die or draft.scenario.rules.vocabulary.die
        rolled = draft.roll(die, "event", f"{memory.prefix}{self._key}", int(memory.secret))
        draft.change(own_rolls=before.own_rolls)
        if memory.secret:
            draft.state = before
        else:
            draft.log(f"Event roll: {rolled}, and it needs {self.when.roll} or less", "EVT-1", kind="roll")
        memory.write(draft, f"{self._key}.roll", f"{before.turn} {rolled}")
        return rolled


@cached
def around(scenario: Scenario, place: Where, distance: int) -> frozenset[Space]:
    near = islice(rings(scenario.board, area_of(scenario, place)), distance + 1)
    return frozenset(space for ring in near for space in ring)


@cached
def land_of(scenario: Scenario, place: Where) -> list[Space]:
    """What can be held of it."""
    rules, anytime = scenario.rules.event_rules(), scenario.rules.position(scenario, State(seed=0))
    return [space for space in area_of(scenario, place) if rules.is_land(anytime, space)]


def _comes_into(area: frozenset[Space], passage: Passage) -> bool:
    if area.isdisjoint(passage.path):
        return False
    return any(left not in area and into in area for left, into in pairwise((passage.start, *passage.path)))


@cached
def _phases(scenario: Scenario, name: str) -> frozenset[str]:
    return frozenset(scenario.rules.event_rules().phases(scenario).get(plain_name(name), ()))


@cached
def _score(now: Position) -> dict[str, int]:
    return now.scenario.rules.score(now)


@cached
def _losses(now: Position) -> list[Loss]:
    return [loss for side in now.scenario.rules.vocabulary.sides for loss in losses(now, side)]
