"""The enemy hexes that the held units could overrun light up with their chances."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Target, Targets, Tip
from efsdesk.engine.worksheet import CLEARED
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.sentences import whole_percent
from efsdesk.gui.timers import one_shot

_DELAY_MS = 120
"""So that the pick-up's own frame comes first."""


class WithOverruns(Targets):
    def __init__(self, moves: Targets, overruns: Targets, chances: Mapping[Space, Target]) -> None:
        self._moves, self._overruns, self._chances = moves, overruns, chances
        self.hint, self.confirm, self.overlay = moves.hint, moves.confirm, moves.overlay
        self._lit = {**moves.lit, **chances}

    @property
    def lit(self) -> Mapping[Space, Target]:
        return self._lit

    def refusal(self, space: Space) -> Refusal:
        return self._moves.refusal(space)

    def tip(self, space: Space) -> Tip:
        return (self._overruns if space in self._chances else self._moves).tip(space)

    def via(self, waypoints: Sequence[Space]) -> Targets:
        return self._moves.via(waypoints)


def light_overruns(hand: Hand) -> None:
    """From now on, a moment after each pick-up."""
    hand.changed.connect(one_shot(hand, lambda: _light(hand), _DELAY_MS).start)


def _light(hand: Hand) -> None:
    held, session = hand.held, hand.session
    if not held or isinstance(held, WithOverruns) or not hand.pieces or hand.anywhere or hand.waypoints or hand.facing:
        return
    if "overrun" not in session.rules.vocabulary.modes:
        return
    overruns = held if hand.offer else session.game.pick_up(hand.pieces, "overrun")
    if isinstance(overruns, Refusal):
        return
    lit = {space: target for space, target in overruns.lit.items() if target.style == "overrun"}
    chances = {space: replace(target, label=_chance(overruns.tip(space))) for space, target in lit.items()}
    if chances:
        hand.hold(WithOverruns(held, overruns, chances), hand.offer)


def _chance(tip: Tip) -> str:
    """An overrun that takes no roll is certain."""
    sheet = tip.worksheet
    return f"Overrun {whole_percent(sheet.outcomes.get(CLEARED, 1) if sheet else 1)}"
