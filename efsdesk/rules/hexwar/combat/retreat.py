"""Retreating a force, a group at a time."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.combat.choosing import ChooseUnits, P, ids_of


class Perish(Action, frozen=True):
    """For want of a way back."""

    piece: str


class Way(NamedTuple):
    """A legal retreat. `path` leaves out the hex where it starts, and `label` is shown on its last."""

    action: Action
    path: tuple[Space, ...]
    label: str = ""
    warnings: tuple[str, ...] = ()


class RetreatDecision(ChooseUnits[P], frozen=True, kw_only=True):
    """A game answers `way`, and `carry_out` for that way's action and for `Perish`. The defaults suit one hex.

    `side` picks the paths, and need not be the owner.
    """

    rule: ClassVar[str]
    dragged: ClassVar[bool] = True
    """Whether the player drags any of the units. Otherwise those who go next are ticked."""

    def way(self, now: P, group: Sequence[Piece], end: Space) -> Way | Refusal:
        raise NotImplementedError

    def ends(self, now: P, group: Sequence[Piece]) -> Iterable[Space]:
        """At least every hex where this group could end."""
        return now.grid.neighbours(where(group[0]))

    def trapped(self, now: P, piece: Piece) -> bool:
        return not self.sites(now, [piece]).lit

    def forced(self, now: P) -> Action | None:
        """The next retreat, if the player has no choice to make."""
        choices = [list(self.sites(now, [piece]).actions()) for piece in self.candidates(now)]
        return choices[0][0] if all(len(actions) == 1 for actions in choices) else None

    def suggestion(self, now: P) -> list[Piece]:
        """The first unit's stack, if it can go together."""
        waiting = self.candidates(now)
        stack = [piece for piece in waiting if piece.space == waiting[0].space]
        return stack if self.sites(now, stack).lit else stack[:1]

    def automatic(self, position: P) -> Action | None:
        for piece in self.candidates(position):
            if self.trapped(position, piece):
                return Perish(piece.id)
        return self.forced(position)

    def sites(self, now: P, group: Sequence[Piece]) -> Sites:
        def judge(space: Space) -> Target | Refusal:
            way = self.way(now, group, space)
            if isinstance(way, Refusal):
                return way
            return Target(way.action, way.label, "retreat", path=(where(group[0]), *way.path))

        def tip(space: Space) -> Tip:
            way = self.way(now, group, space)
            warnings = way.warnings if isinstance(way, Way) else ()
            return Tip(f"Retreat to {now.board.title(space)}", (now.names(group),), warnings)

        return Sites("Choose the hex to retreat to", self.ends(now, group), judge, tip)

    def pick_up(self, now: P, pieces: Sequence[Piece]) -> Sites | Refusal:
        if all(piece.id in self.pieces and piece.space is not None for piece in pieces):
            return self.sites(now, pieces)
        return refuse("Only the retreating units can move now", self.rule)

    def prompt(self, position: P) -> Prompt:
        now, waiting, group = position, self.candidates(position), self.ticked(position)
        whose = "" if self.side == group[0].side else "the enemy's "
        text = f"Click a lit hex to retreat {whose}{now.names(group)}"
        sites, focus, several = self.sites(now, group), group[0].space, len(waiting) > 1
        if not self.dragged:
            boxes = self.boxes(now, "Retreating together", group) if several else []
            return Prompt(self.side, "Retreat", f"{text}.", tuple(boxes), sites, focus=focus)
        if several:
            text += ", or drag each unit its own way"
        return Prompt(self.side, "Retreat", f"{text} ({self.rule}).", (), sites, waiting=ids_of(waiting), focus=focus)

    def refusal(self, position: P, action: Action) -> Refusal | None:
        if not self.dragged:
            return super().refusal(position, action)
        named = action.summary
        group = position.on_map(id for id in named.pieces if id in self.pieces)
        if named.kind == "retreat" and group and len(group) == len(named.pieces) and named.spaces:
            way = self.way(position, group, named.spaces[-1])
            if isinstance(way, Refusal):
                return way
            if way.action == action:
                return None
        return refuse("The retreat must be made first", self.rule)
