"""What events ask of a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Generic

from efsdesk.board import Board, Space
from efsdesk.engine.draft import Draft, P
from efsdesk.engine.events.groups import groups_in
from efsdesk.engine.events.held import BOXES, FROZEN, WITHDRAWN, thawed
from efsdesk.engine.events.in_force import options_in_force, put_in_force
from efsdesk.engine.events.records import Deed, Then
from efsdesk.engine.record_shapes import Record, plain_name
from efsdesk.engine.scenario import Scenario, Unit
from efsdesk.engine.state import Piece

TURN_BEGINS = ""
"""The moment before a turn's first phase."""


class EventRules(ABC, Generic[P]):
    """`stocks` has the noun for each type of "supply", "replacements" or "air" that the game has, the usual first."""

    weathers: Sequence[str] = ()
    stocks: Mapping[str, Mapping[str, str]] = {}
    fixed_options: Collection[str] = ()
    """Those that no event can change."""

    # The sequence of play

    @abstractmethod
    def turns(self, scenario: Scenario) -> range: ...

    @abstractmethod
    def phases(self, scenario: Scenario) -> Mapping[str, Collection[str]]:
        """Each name that a designer may use, and the phases that it stands for."""

    @abstractmethod
    def moment(self, now: P) -> str | None:
        """The phase, or `TURN_BEGINS`, if events may happen before the next step."""

    def begin_turn(self, draft: Draft[P]) -> None:
        """Before the turn's first events. It may be called twice."""

    @abstractmethod
    def enter_phase(self, draft: Draft[P], step: object) -> None:
        """Make the state name the phase that this step was about to begin, when an event came before it."""

    # Answers

    @abstractmethod
    def holder(self, now: P, space: Space) -> str | None: ...

    @abstractmethod
    def is_land(self, now: P, space: Space) -> bool: ...

    @abstractmethod
    def is_troop(self, now: P, piece: Piece) -> bool:
        """Whether it counts when its side enters a place or comes near it."""

    @abstractmethod
    def stake(self, now: P) -> int:
        """About how many points the game is played for."""

    @abstractmethod
    def strength(self, now: P, piece: Piece) -> float:
        """In any measure, by which the computer weighs a choice."""

    def stock_strength(self, now: P, side: str) -> float:
        """What one of the `stocks` is worth in that measure: by default half of an average unit."""
        army = [self.strength(now, piece) for piece in now.placed(side)]
        return sum(army) / max(1, len(army)) / 2

    def weather(self, now: P) -> str:
        return ""

    def options(self, now: P) -> Record:
        return options_in_force(now, now.scenario.setup.rule_options)

    def powers(self, scenario: Scenario) -> Mapping[str, str]:
        """The title of each part of a side that has stocks of its own."""
        return {}

    def has_exits(self, scenario: Scenario) -> bool:
        return False

    def has_entry(self, scenario: Scenario, unit: Unit) -> bool:
        """Whether its player could bring it on, once it is available."""
        return True

    def limits(self, scenario: Scenario) -> Collection[str]:
        """The names of the limits on movement that can be lifted."""
        return ()

    # Effects

    def affected(self, now: P, deed: Deed, name: str) -> list[Piece]:
        """Those of the named units to which it can be done now."""
        pieces = [now.pieces[id] for id in groups_in(now).ids(name)]
        match deed:
            case "arrive":
                return [piece for piece in pieces if self.is_to_come(piece)]
            case "withdraw":
                return [piece for piece in pieces if self.is_in_play(now, piece)]
            case "release":
                return [piece for piece in pieces if self.is_held(piece)]
            case "freeze":
                return [piece for piece in pieces if piece.space is not None]

    def stock_type(self, stock: str, then: Then) -> str:
        """The one that it names, or else the usual one."""
        return plain_name(then.type) if plain_name(then.type) in self.stocks[stock] else next(iter(self.stocks[stock]))

    @abstractmethod
    def can_stand(self, now: P, piece: Piece, space: Space) -> bool:
        """Whether it may arrive there: the ground suits it, no enemy is there, and there is room."""

    def detour_rank(self, now: P, piece: Piece, space: Space, wanted: Space) -> tuple[bool, ...]:
        """Of the equally near spaces in which it could arrive instead, it takes the least."""
        return ()

    def is_to_come(self, piece: Piece) -> bool:
        """Whether an event can make it arrive."""
        return piece.box in BOXES

    def is_placed(self, now: P, piece: Piece) -> bool:
        """Whether it is a kind of unit that stands on the map."""
        return True

    def place(self, draft: Draft[P], id: str, space: Space) -> None:
        draft.scenario.rules.force_move(draft, id, space)

    @abstractmethod
    def make_available(self, draft: Draft[P], id: str) -> None:
        """It becomes a reinforcement that its player brings on."""

    @abstractmethod
    def is_in_play(self, now: P, piece: Piece) -> bool:
        """Whether it is on the map or at hand, and so can be withdrawn."""

    def withdraw(self, draft: Draft[P], id: str) -> None:
        draft.scenario.rules.force_move(draft, id, None, WITHDRAWN)

    def release(self, draft: Draft[P], id: str) -> None:
        draft.put(thawed(draft.piece(id)))

    def is_held(self, piece: Piece) -> bool:
        """Whether an event, or the game's own rules, keep it in place until it is released."""
        return FROZEN in piece.marks

    def set_weather(self, draft: Draft[P], weather: str) -> None:
        """For the rest of this turn. Later turns read `imposed_weather`."""

    def set_options(self, draft: Draft[P], options: Record) -> None:
        put_in_force(draft, options)

    def grant(self, draft: Draft[P], stock: str, kind: str, amount: int, then: Then) -> str:
        """Change one of the `stocks`, and give the end of the log's sentence: where or when."""
        raise NotImplementedError

    def stock_fault(self, scenario: Scenario, then: Then) -> str | None:
        """Why it cannot be granted as written."""
        return None


def rings(board: Board, spaces: Iterable[Space]) -> Iterator[list[Space]]:
    """These spaces, then their neighbours, and so on outwards."""
    ring = list(spaces)
    seen = set(ring)
    while ring:
        yield ring
        ring = sorted({near for space in ring for near in board.geometry.neighbours(space)} - seen)
        seen.update(ring)


def phase_names(phases: Iterable[str], players: Iterable[str]) -> dict[str, set[str]]:
    """A phase such as "axis-combat" is also named without its player."""
    names = {phase: {phase} for phase in phases}
    for player in players:
        for phase in list(names):
            if phase.startswith(f"{player}-"):
                names.setdefault(phase.removeprefix(f"{player}-"), set()).add(phase)
    return names
