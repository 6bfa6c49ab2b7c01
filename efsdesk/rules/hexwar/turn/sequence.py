"""What a game says about its turn. `turn.steps` plays it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, Protocol, cast

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Offer, Prompt, Targets
from efsdesk.engine.show.combat_desk import Desk
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.ownership import taken_by
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.terms import OWNER
from efsdesk.rules.hexwar.turn import arrivals, on_offer

if TYPE_CHECKING:
    from efsdesk.rules.hexwar.outlook import Referee


class Stage(Struct, frozen=True):
    """One side's part in one phase. With no `side` it asks nobody anything."""

    phase: str
    side: str
    title: str

    @property
    def key(self) -> str:
        """Its name in saves."""
        return f"{self.phase}/{self.side}" if self.side else self.phase


def player_turns(sides: Sequence[str], kinds: Sequence[str]) -> list[Stage]:
    """Each side in its turn plays a phase of each kind, such as "axis-movement"."""
    return [Stage(f"{side}-{kind}", side, f"{side.capitalize()} {kind}") for side in sides for kind in kinds]


class SequenceOfPlay(ABC, Generic[H]):
    """The methods are in the order in which a stage asks them. Only the abstract ones are needed.

    `preparation` is played once, before the first turn. `game_over_rules` are the clauses that end the game.
    """

    preparation: Sequence[Stage] = ()
    game_over_rules: tuple[str, ...] = ()

    @abstractmethod
    def stages(self, now: H) -> Sequence[Stage]:
        """Those of one turn, in order."""

    def unfit_for_set_up(self, now: H, piece: Piece, space: Space, /) -> Refusal | None:
        """Why a unit cannot start in this hex of its set-up area."""
        enemy = now.foe(piece.side)
        if now.owner(space) == enemy or space in now.held(enemy):
            return refuse("That is enemy ground", "ZONE-1")
        if now.at_sea(space):
            return refuse("It could not stand there", "ZONE-1")
        stack = [*now.troops(space, piece.side), replace(piece, space=space)]
        if not referee_of(now).fits(now, space, stack):
            return refuse("That would be over the stacking limit", "ZONE-1")
        return None

    def set_up(self, play: Draft[H], id: str, space: Space) -> None:
        play.update(id, space=space, box="")

    def end_set_up(self, play: Draft[H], side: str) -> None:
        play.paint(OWNER, taken_by(play.now, side, sorted(play.now.held(side))))

    def begin_turn(self, play: Draft[H]) -> None:
        play.log(f"Turn {play.state.turn}", kind="phase")

    def waits(self, play: Draft[H], stage: Stage, opening: bool) -> bool:
        """Whether a stage waits even with nothing to decide. It is `opening` if the scenario starts with it."""
        return opening

    def begin(self, play: Draft[H], stage: Stage, opening: bool) -> None:
        """What happens before the player acts."""
        arrivals.release(play, stage.side)

    def idle(self, now: H, stage: Stage, /) -> bool:
        """Whether the player has nothing to decide, so that a stage that has just begun passes by itself."""
        return False

    def finished(self, now: H, stage: Stage) -> bool:
        """Whether it ends unasked, even after the player has acted."""
        return False

    @abstractmethod
    def prompt(self, now: H, stage: Stage, /) -> Prompt:
        """Without the scenario's hints. "End phase" is added unless it has a main offer of its own."""

    @abstractmethod
    def pick_up(self, now: H, pieces: Sequence[Piece], mode: str, /) -> Targets | Refusal:
        """Where these may be dragged, unless a retreat, an advance or the set-up is being asked about."""

    def offers(self, now: H, pieces: Sequence[Piece], /) -> list[Offer]:
        """All else that these can be told to do."""
        return []

    def refusal(self, now: H, action: Action, /) -> Refusal | None:
        return on_offer.refusal(now, action)

    @abstractmethod
    def move(self, play: Draft[H], move: Move, /) -> None: ...

    @abstractmethod
    def arrive(self, play: Draft[H], arrival: arrivals.Arrive, /) -> None: ...

    def desk(self, now: H, viewer: str | None, /) -> Desk | None:
        """The list of attacks, in the phases in which they are declared and fought. See `combat.desk.desk_of`."""
        return None

    def blocked(self, now: H, stage: Stage) -> Refusal | None:
        """Why the player may not end it yet."""
        return None

    def warning(self, now: H, stage: Stage, /) -> str:
        """What ending it now would cost."""
        return ""

    def end(self, play: Draft[H], stage: Stage) -> None:
        """What happens after the player has acted. It may ask further decisions, such as which excess to lose."""

    def close(self, play: Draft[H], stage: Stage) -> None:
        """What happens once those are made."""


class _HexRules(Protocol):
    sequence: SequenceOfPlay[HexPosition]

    def referee(self) -> "Referee[HexPosition]": ...


def _rules(now: HexPosition) -> _HexRules:
    return cast(_HexRules, now.scenario.rules)


def sequence_of(now: HexPosition) -> SequenceOfPlay[HexPosition]:
    return _rules(now).sequence


def referee_of(now: HexPosition) -> "Referee[HexPosition]":
    return _rules(now).referee()
