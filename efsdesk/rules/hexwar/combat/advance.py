"""Advance after combat."""

from collections.abc import Sequence
from typing import ClassVar

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.answers import Decline
from efsdesk.engine.display import Line, Overlay
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.combat.choosing import ChooseUnits, P, ids_of


class AdvanceInto(Action, frozen=True):
    pieces: tuple[str, ...]
    to: Space


class AdvanceDecision(ChooseUnits[P], frozen=True, kw_only=True):
    """A game answers `defender_hexes`, `barred` and `advance`."""

    expected: ClassVar[bool] = False
    """Whether advancing is the main button. Otherwise staying is, and the player clicks the hex to advance."""

    def defender_hexes(self) -> Sequence[Space]:
        raise NotImplementedError

    def barred(self, now: P, group: Sequence[Piece], space: Space) -> Refusal | None:
        """Why these units, who may be none, cannot advance together into a hex."""
        raise NotImplementedError

    def advance(self, draft: Draft[P], group: Sequence[Piece], space: Space) -> None:
        raise NotImplementedError

    def preferred(self, now: P) -> list[Piece]:
        """The candidates in the order in which they are suggested."""
        return self.candidates(now)

    def warnings(self, now: P, space: Space) -> tuple[str, ...]:
        return ()

    def emptied(self, now: P) -> list[Space]:
        return [space for space in self.defender_hexes() if not now.troops(space, now.foe(self.side))]

    def open_to(self, now: P, group: Sequence[Piece]) -> bool:
        return any(self.barred(now, group, space) is None for space in self.emptied(now))

    def moot(self, position: P) -> bool:
        return not any(self.open_to(position, [piece]) for piece in self.candidates(position))

    def suggestion(self, now: P) -> list[Piece]:
        """As many as fit."""
        group: list[Piece] = []
        for piece in self.preferred(now):
            if self.open_to(now, [*group, piece]):
                group.append(piece)
        return group

    def prompt(self, position: P) -> Prompt:
        now, group, first = position, self.ticked(position), self.defender_hexes()[0]
        boxes = self.boxes(now, "Advancing", group)
        if not self.expected:
            stay, sites = Offer("Do not advance", Decline(), role="main"), self._sites(now, group)
            return Prompt(self.side, "Advance", sites.hint, (stay, *boxes), sites, focus=first)
        go = Offer("Advance", AdvanceInto(ids_of(group), first), refusal=self.barred(now, group, first), role="main")
        lines = tuple(Line((space, first), "support") for space in sorted(set(map(where, group))))
        text = f"{now.board.title(first)} is empty. Choose the units that advance into it."
        offers = (Offer("Do not advance", Decline()), *boxes, go)
        return Prompt(self.side, "Advance", text, offers, focus=first, overlay=Overlay(lines=lines))

    def carry_out(self, draft: Draft[P], action: Action) -> None:
        if isinstance(action, AdvanceInto):
            self.advance(draft, draft.now.on_map(action.pieces), action.to)

    def _sites(self, now: P, group: Sequence[Piece]) -> Sites:
        def judge(space: Space) -> Target | Refusal:
            action = AdvanceInto(ids_of(group), space)
            return self.barred(now, group, space) or Target(action, style="move", path=(where(group[0]), space))

        def tip(space: Space) -> Tip:
            return Tip(f"Advance into {now.board.title(space)}", (now.names(group),), self.warnings(now, space))

        return Sites("Click the emptied hex to advance with the ticked units.", self.defender_hexes(), judge, tip)
