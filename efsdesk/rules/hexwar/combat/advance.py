"""Advance after combat."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Decline
from efsdesk.engine.display import Overlay, Zone
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.choosing import DragUnits, as_many_as
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.standing_choices import ADVANCES, ASK


class AdvanceInto(Action, frozen=True):
    """With `more`, other units may still follow into that hex."""

    pieces: tuple[str, ...]
    to: Space
    more: bool = False


class AdvanceDecision(DragUnits[H], frozen=True, kw_only=True):
    """A game answers `defender_hexes`, `barred` and `advance`, and `without` if it attacks several hexes at once."""

    rule: ClassVar[str]

    def defender_hexes(self) -> Sequence[Space]:
        raise NotImplementedError

    def barred(self, now: H, group: Sequence[Piece], space: Space) -> Refusal | None:
        """Why these units cannot advance together into an emptied hex."""
        raise NotImplementedError

    def advance(self, draft: Draft[H], group: Sequence[Piece], space: Space) -> None:
        raise NotImplementedError

    def without(self, space: Space) -> Self | None:
        """What is left to decide once this hex is settled."""
        return None

    def preferred(self, now: H) -> list[Piece]:
        """The candidates in the order in which they get the room."""
        return self.candidates(now)

    def warnings(self, now: H, group: Sequence[Piece], space: Space) -> tuple[str, ...]:
        return ()

    def emptied(self, now: H) -> list[Space]:
        return [space for space in self.defender_hexes() if not now.troops(space, now.foe(self.side))]

    def open_to(self, now: H, group: Sequence[Piece]) -> bool:
        return any(self._refused(now, group, space) is None for space in self.emptied(now))

    def fitting(self, now: H, space: Space) -> list[Piece]:
        return as_many_as(self.preferred(now), lambda group: self._refused(now, group, space) is None)

    def moot(self, position: H) -> bool:
        return not any(self.open_to(position, [piece]) for piece in self.candidates(position))

    def suggestion(self, now: H) -> list[Piece]:
        return []

    def automatic(self, position: H) -> Action | None:
        standing = ADVANCES.of(position, self.side)
        if standing == ASK:
            return None
        return next(self._all_that_fit(position)).action if standing == "all" else Decline()

    def annotated(self, now: H, piece: Piece, ticked: Sequence[Piece], box: Offer) -> Offer:
        if piece in ticked or self.open_to(now, [*ticked, piece]):
            return box
        return replace(box, refusal=self._refused(now, [*ticked, piece], self.emptied(now)[0]))

    def bystanders(self) -> Refusal:
        return refuse("Only the units that attacked can advance now", self.rule)

    def sites(self, now: H, group: Sequence[Piece], more: bool = True) -> Sites:
        def judge(space: Space) -> Target | Refusal:
            if space not in self.emptied(now):
                return refuse("Units advance only into an emptied defender hex", self.rule)
            action = AdvanceInto(ids_of(group), space, more)
            return self._refused(now, group, space) or Target(action, style="move", path=(where(group[0]), space))

        def tip(space: Space) -> Tip:
            title = f"Advance into {now.board.title(space)}"
            return Tip(title, (now.names(group),), self.warnings(now, group, space))

        return Sites("Choose the emptied hex", self.defender_hexes(), judge, tip)

    def refusal(self, position: H, action: Action) -> Refusal | None:
        """Any group that may be dragged there may also be the last."""
        return super().refusal(position, replace(action, more=True) if isinstance(action, AdvanceInto) else action)

    def prompt(self, position: H) -> Prompt:
        now, ticked, emptied = position, self.ticked(position), self.emptied(position)
        able = [piece for piece in self.candidates(now) if self.open_to(now, [piece])]
        sites = self.sites(now, ticked, more=False) if ticked else None
        entered = any(now.troops(space, self.side) for space in emptied)
        stay = Offer("Advance no more" if entered else "Do not advance", Decline(), role="main")
        offers = [stay, *self._all_that_fit(now), *self.boxes(now, "Or tick who advances", ticked)]
        if sites and len(sites.lit) == 1:
            go = Offer(f"Advance {counted(len(ticked), 'unit')}", next(sites.actions()), role="main")
            offers = [go, *offers[1:], replace(stay, role="choice")]
        text = f"Drag units into {' or '.join(map(now.board.title, emptied))}, or tick them and click the hex."
        return Prompt(
            self.side,
            "Advance",
            text,
            tuple(offers),
            sites,
            waiting=ids_of(able),
            focus=emptied[0],
            in_view=(*emptied, *map(where, able)),
            overlay=Overlay((Zone(frozenset(emptied), "range", "Open to an advance"),)),
        )

    def carry_out(self, draft: Draft[H], action: Action) -> None:
        if not isinstance(action, AdvanceInto):
            return
        self.advance(draft, draft.now.on_map(action.pieces), action.to)
        if rest := self if action.more else self.without(action.to):
            draft.then(rest.less(action.pieces))

    def _refused(self, now: H, group: Sequence[Piece], space: Space) -> Refusal | None:
        return limits.leaving_for(now, group, space) or self.barred(now, group, space)

    def _all_that_fit(self, now: H) -> Iterator[Offer]:
        emptied = self.emptied(now)
        for space in emptied:
            if group := self.fitting(now, space):
                label = "Advance all" if len(group) == len(self.candidates(now)) else "Advance all that fit"
                if len(emptied) > 1:
                    label += f" into {now.board.title(space)}"
                detail = "\n".join((now.names(group), *self.warnings(now, group, space)))
                yield Offer(label, AdvanceInto(ids_of(group), space), detail=detail)
