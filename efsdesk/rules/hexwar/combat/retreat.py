"""Retreating a force, a group at a time."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.choosing import DragUnits
from efsdesk.rules.hexwar.position import H
from efsdesk.rules.hexwar.standing_choices import ASK, RETREATS
from efsdesk.rules.hexwar.words import few_named


class Perish(Action, frozen=True):
    """For want of a way back."""

    piece: str


class RetreatTo(Action, frozen=True, tag="retreat"):
    pieces: tuple[str, ...]
    to: Space


class WayBack(Struct, frozen=True):
    """A legal retreat. `path` leaves out the hex where it starts, and `label` is shown on its last."""

    action: Action
    path: tuple[Space, ...]
    label: str = ""
    warnings: tuple[str, ...] = ()


class RetreatDecision(DragUnits[H], frozen=True, kw_only=True):
    """A game answers `way`, and `carry_out` for that way's action and for `Perish`. The defaults suit one hex.

    `side` picks the paths, and need not be the owner.
    """

    rule: ClassVar[str]

    def way(self, now: H, group: Sequence[Piece], end: Space) -> WayBack | Refusal:
        raise NotImplementedError

    def ends(self, now: H, group: Sequence[Piece]) -> Iterable[Space]:
        """At least every hex where this group could end."""
        return now.grid.neighbours(where(group[0]))

    def trapped(self, now: H, piece: Piece) -> bool:
        return not self.sites(now, [piece]).lit

    def forced(self, now: H) -> Action | None:
        """The next retreat, if the player has no choice to make."""
        choices = [list(self.sites(now, [piece]).actions()) for piece in self.candidates(now)]
        return choices[0][0] if all(len(actions) == 1 for actions in choices) else None

    def suggestion(self, now: H) -> list[Piece]:
        """The first unit's stack, if it can go together."""
        waiting = self.candidates(now)
        stack = [piece for piece in waiting if piece.space == waiting[0].space]
        return stack if self.sites(now, stack).lit else stack[:1]

    def automatic(self, position: H) -> Action | None:
        for piece in self.candidates(position):
            if self.trapped(position, piece):
                return Perish(piece.id)
        own = self.candidates(position)[0].side == self.side
        if own and RETREATS.of(position, self.side) != ASK:
            return self._safest(position)
        return self.forced(position)

    def sites(self, now: H, group: Sequence[Piece]) -> Sites:
        def judge(space: Space) -> Target | Refusal:
            way = self._allowed_way(now, group, space)
            if isinstance(way, Refusal):
                return way
            return Target(way.action, way.label, "retreat", path=(where(group[0]), *way.path))

        def tip(space: Space) -> Tip:
            way = self._allowed_way(now, group, space)
            warnings = way.warnings if isinstance(way, WayBack) else ()
            return Tip(f"Retreat to {now.board.title(space)}", (now.names(group),), warnings)

        return Sites("Choose the hex to retreat to", self.ends(now, group), judge, tip)

    def bystanders(self) -> Refusal:
        return refuse("Only the retreating units can move now", self.rule)

    def prompt(self, position: H) -> Prompt:
        now, waiting, group = position, self.candidates(position), self.suggestion(position)
        whose = "" if self.side == group[0].side else "the enemy's "
        text = f"Drag {whose}{few_named([now.name(piece) for piece in group])} to a lit hex, or click the hex"
        if len(waiting) > 1:
            text += ". Each unit may go its own way"
        sites, start = self.sites(now, group), where(group[0])
        return Prompt(
            self.side,
            "Retreat",
            f"{text} ({self.rule}).",
            targets=sites,
            waiting=ids_of(waiting),
            focus=start,
            in_view=(start, *sites.lit),
        )

    def _allowed_way(self, now: H, group: Sequence[Piece], end: Space) -> WayBack | Refusal:
        """A game that ranks the ways back must also leave those across a limit out of its ranking."""
        way = self.way(now, group, end)
        path = way.path if isinstance(way, WayBack) else (end,)
        return limits.leaving_for(now, group, *path) or way

    def _safest(self, now: H) -> Action:
        """The way that costs least, then the one beside the fewest enemy stacks and the most friendly ones."""
        group = self.suggestion(now)
        ways = (self._allowed_way(now, group, end) for end in sorted(self.ends(now, group)))
        friends, enemies = now.held(self.side), now.held(now.foe(self.side))

        def risk(way: WayBack) -> tuple[int, int, int]:
            around = set(now.grid.neighbours(way.path[-1]))
            return len(way.warnings), len(around & enemies), -len(around & friends)

        return min((way for way in ways if isinstance(way, WayBack)), key=risk).action
