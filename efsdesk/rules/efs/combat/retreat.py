"""Retreating a force, a group at a time (RET-1 to RET-6, ORD-6)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Pick, Roll
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import destroy, enter
from efsdesk.rules.efs.combat import escape
from efsdesk.rules.efs.combat.escape import FATAL, Flight, Path
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import ATTACK
from efsdesk.rules.efs.movement.allowance import way_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import MUD, SNOW
from efsdesk.rules.hexwar.combat.choosing import as_many_as
from efsdesk.rules.hexwar.combat.retreat import Perish, RetreatDecision, WayBack
from efsdesk.rules.hexwar.words import rolled


class RetreatAlong(Action, frozen=True, tag="retreat"):
    pieces: tuple[str, ...]
    path: tuple[Space, ...]


class Retreat(RetreatDecision[Situation], frozen=True, kw_only=True, tag="retreat"):
    """`length` hexes from the hexes `away`."""

    rule = "RET-1"

    away: tuple[Space, ...]
    length: int = 2

    @classmethod
    def of(
        cls, now: Situation, force: Sequence[Piece], away: Sequence[Space], chooser: str, length: int = 2
    ) -> "Retreat":
        """Supply units in a defender hex go with the force, if it leaves that hex (ASP-6)."""
        owner, ids = force[0].side, {piece.id for piece in force}
        left = [space for space in away if all(piece.id in ids for piece in now.troops(space, owner))]
        baggage = [p for space in left for p in now.at(space) if p.side == owner and now.profile(p).supply]
        return cls(side=chooser, pieces=ids_of((*force, *baggage)), away=tuple(away), length=length)

    @property
    def flight(self) -> Flight:
        return Flight(self.away, self.length, ordered=self.length > 2)

    def moot(self, position: Situation) -> bool:
        return not any(position.profile(piece).combat for piece in position.on_map(self.pieces))

    def trapped(self, now: Situation, piece: Piece) -> bool:
        return escape.least_danger(now, piece, self.flight) == FATAL

    def ends(self, now: Situation, group: Sequence[Piece]) -> Iterable[Space]:
        return self._paths(now, group)

    def way(self, now: Situation, group: Sequence[Piece], end: Space) -> WayBack | Refusal:
        path = self._paths(now, group).get(end)
        if path is None:
            return self._why_not(now, group, end)
        action = RetreatAlong(ids_of(group), path)
        if escape.danger(now, group[0].side, path, self.flight):
            return WayBack(
                action, path, "!", ("Through enemy ZOC: loses a step, and rolls on the Retreat Table (RET-2)",)
            )
        return WayBack(action, path)

    def forced(self, now: Situation) -> Action | None:
        """Each unit has just one hex to go to, with room there for all who must."""
        arriving = defaultdict(list)
        for piece in self.candidates(now):
            if now.profile(piece).combat:
                ends = self._paths(now, [piece])
                if len(ends) > 1:
                    return None
                arriving[next(iter(ends))].append(piece)
        if not all(now.has_room(end, pieces) for end, pieces in arriving.items()):
            return None
        ways = list(self.sites(now, self.suggestion(now)).actions())
        return ways[0] if len(ways) == 1 else None

    def suggestion(self, now: Situation) -> list[Piece]:
        """As many as can go together."""
        troops_first = sorted(self.candidates(now), key=lambda piece: not now.profile(piece).combat)
        return as_many_as(troops_first, lambda group: len(group) == 1 or self._paths(now, group))

    def carry_out(self, draft: Play, action: Action) -> None:
        gone = action.summary.pieces
        draft.then(self.less(gone))
        if isinstance(action, RetreatAlong):
            self._go(draft, draft.now.on_map(gone), action.path)
        elif isinstance(action, Perish):
            self._perish(draft, draft.piece(action.piece))

    def _paths(self, now: Situation, group: Sequence[Piece]) -> dict[Space, Path]:
        return escape.best_paths(now, tuple(group), self.flight)

    def _why_not(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal:
        if not any(now.profile(piece).combat for piece in group):
            return refuse("A supply unit retreats only along with a combat unit", "ASP-6")
        if len({piece.space for piece in group}) > 1:
            return refuse("Only units of one hex retreat together", "RET-1")
        if any(path[-1] == space for path in escape.open_paths(now, group, self.flight)):
            unsafe = refuse("A safer path must be taken", "ORD-6" if self.flight.ordered else "RET-2")
            return escape.strays(now, group, space, self.flight) or unsafe
        if any(path[-1] == space for path in escape.trails(now, group[0], self.away, self.length)):
            return refuse("They cannot all end there within the stacking limit", "RET-4")
        return refuse(f"A retreat is {self.length} passable hexes, each farther from the combat", "RET-1")

    def _perish(self, draft: Play, piece: Piece) -> None:
        now = draft.now
        if escape.open_paths(now, [piece], self.flight):
            draft.log(
                f"{now.name(piece)} can retreat only through enemy ZOC",
                "ORD-6" if self.flight.ordered else "RET-2",
                space=piece.space,
            )
            destroy(draft, piece.id, "RES-2")
            return
        why = escape.rooted(now, piece) or refuse(f"{now.name(piece)} has no path of retreat", "RET-4")
        draft.log(why.text, *why.rules, space=piece.space)
        destroy(draft, piece.id, "RES-2", for_good=True)

    def _go(self, draft: Play, group: Sequence[Piece], path: Path) -> None:
        now, owner = draft.now, group[0].side
        exposed = [space for space in path if space in now.uncontested(owner)]
        rules = ("RET-1", "RET-4") if len(path) > self.length else ("RET-1",)
        draft.log(f"{now.does(group, 'retreats', 'retreat')} to {now.board.title(path[-1])}", *rules, space=path[-1])
        for piece in group:
            facing = way_of(now, piece).facing(escape.trails(now, piece, self.away, len(path))[path])
            draft.update(piece.id, trail=(where(piece), *path))
            enter(draft, piece.id, path, "retreat", facing)
            if path[-1] in now.layer(ATTACK):
                draft.mark([piece.id], terms.ROUTED)
            if exposed and now.profile(piece).hq and terms.NON_OP not in piece.marks:
                draft.mark([piece.id], terms.NON_OP)
                draft.log(f"{now.name(piece)} turns non-op", "HQ-9", space=path[-1])
        troops = tuple(piece.id for piece in group if now.profile(piece).combat)
        for space in exposed:
            draft.log(
                f"The path runs through enemy ZOC in {now.board.title(space)}: one step is lost", "RET-2", space=space
            )
            draft.then(Losses(side=owner, pieces=troops, count=1), RetreatRoll(side=owner, pieces=troops, space=space))


class RetreatRoll(Decision[Situation], frozen=True, kw_only=True, tag="retreat-roll"):
    """RET-3. It is a question only while the stack has artillery that its owner might destroy first."""

    pieces: tuple[str, ...]
    space: Space

    def moot(self, position: Situation) -> bool:
        return not position.on_map(self.pieces)

    def prompt(self, position: Situation) -> Prompt:
        now, stack, chart = position, position.on_map(self.pieces), position.charts.retreat
        guns = [piece for piece in stack if now.profile(piece).artillery]
        offers = [Offer("Roll the die", Roll(), role="main", die=10)]
        if len(guns) < len(stack):
            offers += [
                Offer(now.name(gun), Pick(gun.id), group="Destroy before the roll", piece=gun.id) for gun in guns
            ]
        text = (
            f"On {chart.step} or more the stack loses another step, and on {chart.eliminated} it is eliminated. "
            f"Its artillery adds {chart.artillery} unless you destroy it first (RET-3)."
        )
        return Prompt(self.side, "Retreat Table", text, tuple(offers), focus=stack[0].space)

    def answer(self, draft: Play, action: Action) -> None:
        if isinstance(action, Pick):
            destroy(draft, action.piece, "RET-3")
            draft.then(self)
            return
        now, stack, chart = draft.now, draft.now.on_map(self.pieces), draft.now.charts.retreat
        drm = chart.artillery if any(now.profile(piece).artillery for piece in stack) else 0
        if now.weather_at(self.space) in (MUD, SNOW):
            drm += chart.mud_or_snow
        roll = draft.roll(10, "retreat", min(self.pieces))

        def report(result: str) -> None:
            draft.log(f"Retreat Table: {rolled(roll, drm)}, {result}", "RET-3", space=self.space, kind="roll")

        if roll + drm >= chart.eliminated:
            report("the stack is eliminated")
            for piece in stack:
                destroy(draft, piece.id, "RET-3")
        elif roll + drm >= chart.step:
            report("one more step is lost")
            draft.then(Losses(side=self.side, pieces=self.pieces, count=1))
        else:
            report("no further loss")
