"""Decisions in which the player says which units they are for, by ticking or by dragging them."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import Tick
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of
from efsdesk.engine.prompts import Offer, Sites
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.hexwar.position import H


def as_many_as(pieces: Iterable[Piece], allowed: Callable[[list[Piece]], object]) -> list[Piece]:
    """Each in turn, if the group is still allowed with it."""
    group: list[Piece] = []
    for piece in pieces:
        if allowed([*group, piece]):
            group.append(piece)
    return group


class ChooseUnits(Decision[H], frozen=True, kw_only=True):
    """`chosen` is None until the player departs from the referee's suggestion."""

    pieces: tuple[str, ...]
    chosen: tuple[str, ...] | None = None

    def candidates(self, now: H) -> list[Piece]:
        return now.on_map(self.pieces)

    def suggestion(self, now: H) -> list[Piece]:
        raise NotImplementedError

    def carry_out(self, draft: Draft[H], action: Action) -> None:
        """Any answer but a tick."""
        raise NotImplementedError

    def moot(self, position: H) -> bool:
        return not self.candidates(position)

    def less(self, done: Container[str]) -> Self:
        """The same question about the units that are left."""
        return replace(self, pieces=tuple(id for id in self.pieces if id not in done), chosen=None)

    def ticked(self, now: H) -> list[Piece]:
        if self.chosen is None:
            return self.suggestion(now)
        return [piece for piece in self.candidates(now) if piece.id in self.chosen]

    def toggled(self, now: H, id: str) -> tuple[str, ...]:
        """Who is ticked after a click on this unit."""
        after = set(ids_of(self.ticked(now))) ^ {id}
        return tuple(other for other in self.pieces if other in after)

    def boxes(self, now: H, heading: str, ticked: Sequence[Piece]) -> list[Offer]:
        """One for each candidate."""
        boxes = []
        for piece in self.candidates(now):
            box = Offer(now.name(piece), Tick(piece.id), group=heading, checked=piece in ticked, piece=piece.id)
            boxes.append(self.annotated(now, piece, ticked, box))
        return boxes

    def annotated(self, now: H, piece: Piece, ticked: Sequence[Piece], box: Offer) -> Offer:
        """A unit's box with any detail or refusal."""
        return box

    def answer(self, draft: Draft[H], action: Action) -> None:
        if isinstance(action, Tick):
            draft.then(replace(self, chosen=self.toggled(draft.now, action.piece)))
        else:
            self.carry_out(draft, action)


class DragUnits(ChooseUnits[H], frozen=True, kw_only=True):
    """Any of its units can be picked up, and dropped on one of their `sites`."""

    def sites(self, now: H, group: Sequence[Piece]) -> Sites:
        raise NotImplementedError

    def bystanders(self) -> Refusal:
        """Why no other unit can move."""
        raise NotImplementedError

    def pick_up(self, now: H, pieces: Sequence[Piece]) -> Sites | Refusal:
        candidates = self.candidates(now)
        if pieces and all(piece in candidates for piece in pieces):
            return self.sites(now, pieces)
        return self.bystanders()

    def refusal(self, position: H, action: Action) -> Refusal | None:
        named = action.summary
        if not (named.pieces and named.spaces):
            return super().refusal(position, action)
        sites = self.pick_up(position, [position.pieces[id] for id in named.pieces])
        if isinstance(sites, Refusal):
            return sites
        if named.spaces[-1] not in sites.lit:
            return sites.refusal(named.spaces[-1])
        return None if action in sites.actions() else super().refusal(position, action)
