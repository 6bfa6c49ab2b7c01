"""Retreating a force, a group at a time (RET-1 to RET-6, ORD-6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.boxes import destroy, enter
from efsdesk.rules.efs.combat import escape
from efsdesk.rules.efs.combat.escape import FATAL, Flight, Path
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import ATTACK
from efsdesk.rules.efs.movement.permit import gait_of
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import MUD, SNOW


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
        """Supply units in a defender hex go with the force (ASP-6)."""
        baggage = [p for space in away for p in now.at(space) if p.side == force[0].side and now.profile(p).supply]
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
                return Action("perish", (piece.id,))
        prompt = self.prompt(position)
        assert prompt.targets is not None
        ends = {end for piece in force for end in escape.best_paths(position, [piece], self.flight)}
        spikes = any(offer.action and offer.action.kind == "spike" for offer in prompt.offers)
        settled = len(ends) == 1 and ends == prompt.targets.lit.keys() and not spikes
        return next(prompt.targets.actions()) if settled else None

    def prompt(self, position: Situation) -> Prompt:
        now, force, group = position, position.on_map(self.pieces), self._group(position)
        paths, owner = escape.best_paths(now, group, self.flight), force[0].side
        offers = [self._switch(now, piece, group) for piece in force] if force[1:] else []
        if self.side == owner and any(escape.danger(now, owner, path, self.flight) for path in paths.values()):
            detail = "It would add to the Retreat Table roll (RET-3)."
            guns = [piece for piece in group if now.profile(piece).artillery and group[1:]]
            offers += [
                Offer(f"Destroy {now.name(gun)} first", Action("spike", (gun.id,)), detail=detail) for gun in guns
            ]

        def judge(space: Space) -> Target | Refusal:
            if space not in paths:
                return self._why_not(now, group, space)
            action = Action("retreat", tuple(piece.id for piece in group), paths[space])
            risky = escape.danger(now, owner, paths[space], self.flight)
            return Target(action, "!" if risky else "", "retreat", path=(where(group[0]), *paths[space]))

        def tip(space: Space) -> Tip:
            risky = escape.danger(now, owner, paths[space], self.flight)
            warnings = ("Through enemy ZOC: loses a step, and rolls on the Retreat Table (RET-2)",) if risky else ()
            return Tip(f"Retreat to {now.board.title(space)}", (now.names(group),), warnings)

        whose = "" if self.side == owner else f" the {owner.capitalize()}"
        text = f"Click a lit hex to retreat{whose} {now.names(group)}."
        return Prompt(self.side, "Retreat", text, tuple(offers), Sites(text, paths, judge, tip), focus=group[0].space)

    def answer(self, draft: Play, action: Action) -> None:
        now = draft.now
        if action.kind == "choose":
            draft.then(replace(self, chosen=self._toggled(self._group(now), action.pieces[0])))
            return
        draft.then(replace(self, pieces=tuple(id for id in self.pieces if id not in action.pieces), chosen=()))
        if action.kind == "retreat":
            self._go(draft, now.on_map(action.pieces), action.spaces)
        elif action.kind == "spike":
            destroy(draft, action.pieces[0], "RET-3")
        else:
            self._perish(draft, draft.piece(action.pieces[0]))

    def _group(self, now: Situation) -> list[Piece]:
        chosen = now.on_map(self.chosen)
        if chosen and escape.best_paths(now, chosen, self.flight):
            return chosen
        group: list[Piece] = []
        for piece in sorted(now.on_map(self.pieces), key=lambda piece: not now.profile(piece).combat):
            if not group or escape.best_paths(now, [*group, piece], self.flight):
                group.append(piece)
        return group

    def _toggled(self, group: Sequence[Piece], id: str) -> tuple[str, ...]:
        ids = [piece.id for piece in group]
        return tuple(other for other in self.pieces if (other in ids) != (other == id))

    def _switch(self, now: Situation, piece: Piece, group: Sequence[Piece]) -> Offer:
        after, refusal = now.on_map(self._toggled(group, piece.id)), None
        if not any(now.profile(other).combat for other in after):
            refusal = refuse("A combat unit must go", "ASP-6" if after else "RET-1")
        elif not escape.best_paths(now, after, self.flight):
            refusal = refuse("It cannot take the same path as the others, and retreats after them", "RET-1")
        action = Action("choose", (piece.id,))
        return Offer(
            now.name(piece),
            action,
            refusal=refusal,
            group="Retreating together",
            checked=piece in group,
            piece=piece.id,
        )

    def _why_not(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal:
        if any(path[-1] == space for path in escape.open_paths(now, group, self.flight)):
            return refuse("A safer path must be taken", "ORD-6" if self.flight.ordered else "RET-2")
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
        draft.log(f"{now.names(group)} retreats to {now.board.title(path[-1])}", *rules, space=path[-1])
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
            draft.then(Losses(side=owner, pieces=troops, count=1), RetreatRoll(pieces=troops, space=space))


class RetreatRoll(Step, frozen=True, kw_only=True, tag="retreat-roll"):
    """RET-3."""

    pieces: tuple[str, ...]
    space: Space

    def run(self, draft: Play) -> None:
        now, chart = draft.now, draft.now.charts.retreat
        stack = now.on_map(self.pieces)
        if not stack:
            return
        drm = chart.artillery * any(now.profile(piece).artillery for piece in stack)
        drm += chart.mud_or_snow * (now.weather_at(self.space) in (MUD, SNOW))
        roll = draft.roll(10)
        fatal, costly = roll + drm >= chart.eliminated, roll + drm >= chart.step
        result = "the stack is eliminated" if fatal else "one more step is lost" if costly else "no further loss"
        draft.log(f"Retreat Table: rolled {roll} {drm:+}, {result}", "RET-3", space=self.space, kind="roll")
        for piece in stack if fatal else ():
            destroy(draft, piece.id, "RET-3")
        draft.then(Losses(side=stack[0].side, pieces=self.pieces, count=int(costly)))
