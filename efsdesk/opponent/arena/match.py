"""Games played to their ends on all cores, and summed up. A result depends on its match alone."""

import threading
import time
from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Border, Space
from efsdesk.engine.actions import Action
from efsdesk.engine.game import Game
from efsdesk.engine.history import Entry
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.opponent import PLAYERS, play_out
from efsdesk.opponent.packing import unpacked
from efsdesk.opponent.workers import Crew, WorkerError

# The clauses that the log cites for an East Front attack's die, and for its lack of Attack Supply.
_ATTACK, _UNSUPPLIED = ("GEN-2", "CBT-13"), ("ASP-4", "CBT-5")


class Match(NamedTuple):
    """`opening` comes from `packed`, and `players` names one of `PLAYERS` for each side or role."""

    opening: bytes
    players: Mapping[str, str]
    seed: int


class HalfTurn(Struct, frozen=True):
    """One side's part of a turn: the lead when it began and ended, and the CPU time that the side took."""

    turn: int
    side: str
    lead_before: int
    lead_after: int
    seconds: float


class Result(Struct, frozen=True):
    """A lead is the first side's score less the other's. A game won `outright` was not decided by it.

    `falls` has the turn in which each objective first changed hands, and `taken` those that ended in other hands.
    `ground` is what the first side holds at the end. The counts of attacks are by side.
    """

    seed: int
    winner: str | None
    lead: int
    outright: bool = False
    level: str = ""
    """Such as "Decisive Axis victory", in a scenario that has levels."""
    halves: tuple[HalfTurn, ...] = ()
    falls: dict[Space, int] = {}
    taken: tuple[Space, ...] = ()
    front: tuple[Border, ...] = ()
    ground: tuple[Space, ...] = ()
    attacks: dict[str, int] = {}
    unsupplied_attacks: dict[str, int] = {}


def play(match: Match) -> Result:
    """A scenario gives the game that `efsdesk autoplay` plays with this seed. A game in progress gets new dice."""
    scenario, state = unpacked(match.opening)
    state = replace(state, seed=match.seed) if state else Game.start(scenario, match.seed).state
    game = _WatchedGame(scenario, state)
    play_out(game, {role: PLAYERS[name](f"{match.seed}/{role}") for role, name in match.players.items()})
    return game.result()


class MatchError(Exception):
    """A game could not be played to its end. The message names its seed."""


def play_all(
    matches: Iterable[Match], processes: int | None = None, stop: threading.Event | None = None
) -> Generator[tuple[Match, Result]]:
    """Each result as soon as its game ends. However this ends or is closed, no worker is left."""
    crew = Crew(play, processes)
    try:
        yield from crew.answers(matches, stop)
    except WorkerError as error:
        assert isinstance(error.request, Match)
        raise MatchError(f"the game with seed {error.request.seed} failed: {error}") from error
    finally:
        crew.dismiss()


class _WatchedGame(Game):
    """It takes notes whenever a half-turn ends."""

    def __init__(self, scenario: Scenario, state: State) -> None:
        super().__init__(scenario, state)
        self._first_holders = self.rules.holders(self.view(None))
        self._lead = self.rules.lead(self.view(None))
        self._half = (state.turn, self._phasing() or "")
        self._halves: list[HalfTurn] = []
        self._falls: dict[Space, int] = {}
        self._attacks, self._unsupplied = Counter[str](), Counter[str]()
        self._seconds, self._clock = 0.0, time.process_time()

    def act(self, action: Action, rolls: Sequence[int] = ()) -> Entry:
        entry = super().act(action, rolls)
        side = self._half[1]
        if entry.side == side:
            self._seconds += time.process_time() - self._clock
        self._attacks[side] += sum(line.rules == _ATTACK for line in entry.log)
        self._unsupplied[side] += sum(line.rules == _UNSUPPLIED for line in entry.log)
        half = (self.state.turn, self._phasing() or side)
        if self.over or (half != self._half and self._phasing()):
            self._end_half()
            self._half = half
        self._clock = time.process_time()
        return entry

    def result(self) -> Result:
        outcome = self.outcome()
        ground, front = self.rules.ground_and_front(self.view(None))
        return Result(
            seed=self.state.seed,
            winner=outcome.winner,
            lead=self.rules.lead(self.view(None)),
            level=outcome.headline if outcome.level else "",
            outright=outcome.outright,
            halves=tuple(self._halves),
            falls=self._falls,
            taken=tuple(self._changed_hands()),
            front=tuple(front),
            ground=tuple(ground),
            attacks=dict(+self._attacks),
            unsupplied_attacks=dict(+self._unsupplied),
        )

    def _phasing(self) -> str | None:
        return None if self.over else self.rules.phasing(self.seen)

    def _changed_hands(self) -> list[Space]:
        holders = self.rules.holders(self.view(None))
        return [space for space, side in holders.items() if side != self._first_holders[space]]

    def _end_half(self) -> None:
        (turn, side), lead = self._half, self.rules.lead(self.view(None))
        if side:
            self._halves.append(HalfTurn(turn, side, self._lead, lead, self._seconds))
        for space in self._changed_hands():
            self._falls.setdefault(space, turn)
        self._lead, self._seconds = lead, 0.0
