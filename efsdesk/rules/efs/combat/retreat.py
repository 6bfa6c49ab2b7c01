"""Retreating a force, a group at a time (RET-1 to RET-6, ORD-6)."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.answers import Pick, Roll, Tick
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import destroy, enter
from efsdesk.rules.efs.combat import escape
from efsdesk.rules.efs.combat.escape import FATAL, Flight, Path
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import ATTACK
from efsdesk.rules.efs.combat.wording import rolled
from efsdesk.rules.efs.movement.allowance import gait_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import MUD, SNOW


class RetreatAlong(Action, frozen=True, tag="retreat"):
    pieces: tuple[str, ...]
    path: tuple[Space, ...]


class Perish(Action, frozen=True):
    """For want of a way back."""

    piece: str


class Retreat(Decision, frozen=True, kw_only=True, tag="retreat"):
    """`side` picks the paths, and is not always the owner. `chosen` go next; if empty, as many as can go together."""

    pieces: tuple[str, ...]
    away: tuple[Space, ...]
    length: int = 2
    chosen: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, now: Situation, force: Sequence[Piece], away: Sequence[Space], chooser: str, length: int = 2
    ) -> "Retreat":
        """Supply units in a defender hex go with the force, if it leaves that hex (ASP-6)."""
        owner, ids = force[0].side, {piece.id for piece in force}
        left = [space for space in away if all(piece.id in ids for piece in now.troops(space, owner))]
        baggage = [p for space in left for p in now.at(space) if p.side == owner and now.profile(p).supply]
        return cls(side=chooser, pieces=tuple(p.id for p in (*force, *baggage)), away=tuple(away), length=length)

    @property
    def flight(self) -> Flight:
        return Flight(self.away, self.length, ordered=self.length > 2)

    def moot(self, position: Situation) -> bool:
        return not any(position.profile(piece).combat for piece in position.on_map(self.pieces))

    def automatic(self, position: Situation) -> Action | None:
        force = position.on_map(self.pieces)
        for piece in force:
            if escape.least_danger(position, piece, self.flight) in (None, FATAL):
                return Perish(piece.id)
        group = self._group(position)
        paths = list(escape.best_paths(position, group, self.flight).values())
        forced = len(paths) == 1 and self._forced(position, force)
        return RetreatAlong(tuple(piece.id for piece in group), paths[0]) if forced else None

    def prompt(self, position: Situation) -> Prompt:
        now, force, group = position, position.on_map(self.pieces), self._group(position)
        paths, owner = escape.best_paths(now, group, self.flight), force[0].side
        offers = [self._switch(now, piece, group) for piece in force] if force[1:] else []

        def judge(space: Space) -> Target | Refusal:
            if space not in paths:
                return self._why_not(now, group, space)
            action = RetreatAlong(tuple(piece.id for piece in group), paths[space])
            risky = escape.danger(now, owner, paths[space], self.flight)
            return Target(action, "!" if risky else "", "retreat", path=(where(group[0]), *paths[space]))

        def tip(space: Space) -> Tip:
            risky = escape.danger(now, owner, paths[space], self.flight)
            warnings = ("Through enemy ZOC: loses a step, and rolls on the Retreat Table (RET-2)",) if risky else ()
            return Tip(f"Retreat to {now.board.title(space)}", (now.names(group),), warnings)

        whose = "" if self.side == owner else "the enemy's "
        text = f"Click a lit hex to retreat {whose}{now.names(group)}."
        return Prompt(self.side, "Retreat", text, tuple(offers), Sites(text, paths, judge, tip), focus=group[0].space)

    def answer(self, draft: Play, action: Action) -> None:
        now = draft.now
        match action:
            case Tick(piece):
                draft.then(replace(self, chosen=self._toggled(now, piece)))
            case RetreatAlong(pieces, path):
                draft.then(self._without(pieces))
                self._go(draft, now.on_map(pieces), path)
            case Perish(piece):
                draft.then(self._without([piece]))
                self._perish(draft, draft.piece(piece))

    def _without(self, gone: Sequence[str]) -> "Retreat":
        return replace(self, pieces=tuple(id for id in self.pieces if id not in gone), chosen=())

    def _group(self, now: Situation) -> list[Piece]:
        chosen = now.on_map(self.chosen)
        if chosen and escape.best_paths(now, chosen, self.flight):
            return chosen
        group: list[Piece] = []
        for piece in sorted(now.on_map(self.pieces), key=lambda piece: not now.profile(piece).combat):
            if not group or escape.best_paths(now, [*group, piece], self.flight):
                group.append(piece)
        return group

    def _forced(self, now: Situation, force: Sequence[Piece]) -> bool:
        """Whether each unit has just one hex to go to, with room there for all who must."""
        arriving = defaultdict(list)
        for piece in force:
            if now.profile(piece).combat:
                ends = escape.best_paths(now, [piece], self.flight)
                if len(ends) > 1:
                    return False
                arriving[next(iter(ends))].append(piece)
        return all(escape.fits(now, pieces, end) for end, pieces in arriving.items())

    def _toggled(self, now: Situation, id: str) -> tuple[str, ...]:
        """Who goes next after a click on this unit. One that cannot join the others takes their turn."""
        ids = [piece.id for piece in self._group(now)]
        after = tuple(other for other in self.pieces if (other in ids) != (other == id))
        return after if id in ids or escape.best_paths(now, now.on_map(after), self.flight) else (id,)

    def _switch(self, now: Situation, piece: Piece, group: Sequence[Piece]) -> Offer:
        after, refusal = now.on_map(self._toggled(now, piece.id)), None
        if not after:
            refusal = refuse("It must retreat. To move another unit first, click that one", "RET-1")
        elif not any(now.profile(other).combat for other in after):
            refusal = refuse("A supply unit retreats only along with a combat unit", "ASP-6")
        apart = piece not in group and len(after) == 1
        return Offer(
            now.name(piece),
            Tick(piece.id),
            refusal=refusal,
            detail="It cannot go with the others. Click to retreat it first." if apart else "",
            group="Retreating together",
            checked=piece in group,
            piece=piece.id,
        )

    def _why_not(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal:
        if any(path[-1] == space for path in escape.open_paths(now, group, self.flight)):
            unsafe = refuse("A safer path must be taken", "ORD-6" if self.flight.ordered else "RET-2")
            return escape.strays(now, group, space, self.flight) or unsafe
        if any(path[-1] == space and len(path) == self.length for path in escape.trails(now, group[0], self.flight)):
            return refuse("They cannot all end there within the stacking limit", "RET-4")
        return refuse(f"A retreat is {self.length} passable hexes, each farther from the combat", "RET-1")

    def _perish(self, draft: Play, piece: Piece) -> None:
        now = draft.now
        if escape.least_danger(now, piece, self.flight) == FATAL:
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
        rules = ["RET-1", *(["RET-4"] if len(path) > self.length else [])]
        draft.log(f"{now.does(group, 'retreats', 'retreat')} to {now.board.title(path[-1])}", *rules, space=path[-1])
        for piece in group:
            facing = gait_of(now, piece).facing(escape.trails(now, piece, self.flight)[path])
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


class RetreatRoll(Decision, frozen=True, kw_only=True, tag="retreat-roll"):
    """RET-3. It is a question only while the stack has artillery that its owner might destroy first."""

    pieces: tuple[str, ...]
    space: Space

    def moot(self, position: Situation) -> bool:
        return not position.on_map(self.pieces)

    def prompt(self, position: Situation) -> Prompt:
        now, stack, chart = position, position.on_map(self.pieces), position.charts.retreat
        guns = [piece for piece in stack if now.profile(piece).artillery]
        offers = [Offer("Roll the die", Roll(), role="main", die=10)]
        offers += [
            Offer(now.name(gun), Pick(gun.id), group="Destroy before the roll", piece=gun.id)
            for gun in (guns if len(guns) < len(stack) else ())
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
        drm = chart.artillery * any(now.profile(piece).artillery for piece in stack)
        drm += chart.mud_or_snow * (now.weather_at(self.space) in (MUD, SNOW))
        roll = draft.roll(10, "retreat", min(self.pieces))
        fatal, costly = roll + drm >= chart.eliminated, roll + drm >= chart.step
        result = "the stack is eliminated" if fatal else "one more step is lost" if costly else "no further loss"
        draft.log(f"Retreat Table: {rolled(roll, drm)}, {result}", "RET-3", space=self.space, kind="roll")
        for piece in stack if fatal else ():
            destroy(draft, piece.id, "RET-3")
        draft.then(Losses(side=self.side, pieces=self.pieces, count=int(costly)))
