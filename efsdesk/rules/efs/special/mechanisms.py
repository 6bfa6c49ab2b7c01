"""Mechanisms that one special unit owns. The general rules ask whichever special has one, and name none."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, together
from efsdesk.engine.display import Zone
from efsdesk.engine.state import Piece
from efsdesk.rules.efs.combat.model import Combat, ForcedOrder
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.hexwar.movement.mover import Bounds


class ForcesOrders:
    @abstractmethod
    def forced_order(self, now: Situation, combat: Combat) -> ForcedOrder | None: ...


def forced_order(now: Situation, combat: Combat) -> ForcedOrder | None:
    orders = (special.forced_order(now, combat) for special in now.specials if isinstance(special, ForcesOrders))
    return next(filter(None, orders), None)


class HoldsUnits:
    """A marker under which units wait, until its own rules or a scenario's event release them."""

    marker: str


class KeepsNear:
    """A unit that is tied to one part of the map."""

    @abstractmethod
    def bounds(self, now: Situation, piece: Piece) -> Bounds | None:
        """The only hexes that it may move, overrun, fly or advance into."""

    @abstractmethod
    def zones(self, now: Situation, piece: Piece) -> Iterable[Zone]:
        """How they are drawn while it is hovered or picked up."""


def bounds_of(now: Situation, piece: Piece) -> Bounds | None:
    for special in now.profile(piece).specials:
        if isinstance(special, KeepsNear):
            return special.bounds(now, piece)
    return None


def out_of_bounds(now: Situation, piece: Piece, space: Space) -> Refusal | None:
    bounds = bounds_of(now, piece)
    return bounds.why if bounds and space not in bounds.hexes else None


def special_zones(now: Situation, pieces: Iterable[Piece]) -> tuple[Zone, ...]:
    zones: list[Zone] = []
    for piece in pieces:
        for special in now.profile(piece).specials:
            if isinstance(special, KeepsNear):
                zones += special.zones(now, piece)
    return tuple(zones)


class Assists:
    """A unit that others need for some deeds, and that rides along with them."""

    @abstractmethod
    def refuse_airlift(self, now: Situation, stack: Sequence[Piece]) -> Refusal | None: ...

    @abstractmethod
    def refuse_overrun(self, now: Situation, stack: Sequence[Piece], obstacle: str) -> Refusal | None:
        """`obstacle` names the city or fortification in the way, if any."""

    @abstractmethod
    def unstacked(self, now: Situation, stack: Sequence[Piece]) -> Piece | None:
        """A piece that does not count toward the stacking limit just now."""

    @abstractmethod
    def joins_armor(self, now: Situation, piece: Piece) -> str:
        """The clause, if any, by which it is armor's partner for combined arms although its profile is not."""


def airlift_refusal(now: Situation, stack: Sequence[Piece]) -> Refusal | None:
    return together(special.refuse_airlift(now, stack) for special in _assistants(now.specials))


def overrun_refusal(now: Situation, stack: Sequence[Piece], obstacle: str) -> Refusal | None:
    return together(special.refuse_overrun(now, stack, obstacle) for special in _assistants(now.specials))


def unstacked(now: Situation, stack: Sequence[Piece]) -> list[Piece]:
    return [piece for special in _assistants(now.specials) if stack and (piece := special.unstacked(now, stack))]


def partner_rule(now: Situation, piece: Piece) -> str:
    """The clause, if any, by which a piece joins armor for combined arms."""
    profile = now.profile(piece)
    if profile.partner:
        return "CBT-6"
    return next(filter(None, (special.joins_armor(now, piece) for special in _assistants(profile.specials))), "")


def _assistants(specials: Iterable[object]) -> list[Assists]:
    return [special for special in specials if isinstance(special, Assists)]
