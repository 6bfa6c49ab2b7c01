"""What a result does: losses, retreats and the advance (CL-RES-1 to CL-RES-6, CL-ART-2)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, first_of, refuse
from efsdesk.engine.answers import Pick
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Prompt
from efsdesk.engine.scoring.casualties import count_loss
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.engine.wording import counted
from efsdesk.rules.classic.movement import enter
from efsdesk.rules.classic.results import EXCHANGE, Blow, Result
from efsdesk.rules.classic.situation import Play, Situation
from efsdesk.rules.classic.step_costs import prohibited
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.combat.attacks import AdvanceIntoTarget
from efsdesk.rules.hexwar.combat.losses import LossDecision
from efsdesk.rules.hexwar.combat.retreat import RetreatDecision, RetreatTo, WayBack
from efsdesk.rules.hexwar.standing_choices import ASK, LOSSES
from efsdesk.rules.hexwar.terms import ELIMINATED, RETREATED


def inflict(play: Play, side: str, engaged: tuple[str, ...], target: Space, result: Result) -> None:
    """`engaged` are the attackers next to the target: guns that fire from further off suffer nothing."""
    now, enemy = play.now, play.now.foe(side)
    defenders = now.troops(target, enemy)
    if result.code != EXCHANGE:
        play.then(*_steps(enemy, ids_of(defenders), result.defender), *_steps(side, engaged, result.attacker))
    elif engaged:
        owed = sum(now.printed(piece).defense for piece in defenders)
        play.then(
            Losses(side=enemy, pieces=ids_of(defenders), rule="CL-RES-2"),
            Losses(side=side, pieces=engaged, rule="CL-RES-2", halves=2 * owed),
        )
    else:
        play.log("An exchange at range has no effect", "CL-ART-2", space=target)


def _steps(side: str, pieces: tuple[str, ...], blow: Blow) -> Iterator[Step[Situation]]:
    if blow.eliminated:
        yield Losses(side=side, pieces=pieces, rule="CL-RES-1")
    if blow.steps:
        yield LoseSteps(side=side, pieces=pieces, steps=blow.steps)
    if blow.hexes:
        yield Retreat(side=side, pieces=pieces, hexes=blow.hexes)


def _eliminate(play: Play, piece: Piece, rule: str, fate: str = "is eliminated") -> None:
    play.log(f"{play.now.name(piece)} {fate}", rule, space=piece.space)
    count_loss(play, piece.id, play.now.steps_left(piece), destroyed=True)
    play.put(Piece(piece.id, piece.side, box=ELIMINATED, losses=piece.losses))


class Losses(LossDecision[Situation], frozen=True, kw_only=True, tag="losses"):
    def points(self, now: Situation, piece: Piece) -> int:
        return now.printed(piece).attack

    def lose(self, draft: Play, lost: Sequence[Piece]) -> None:
        for piece in lost:
            _eliminate(draft, piece, self.rule)


class LoseSteps(Decision[Situation], frozen=True, kw_only=True, tag="lose-steps"):
    pieces: tuple[str, ...]
    steps: int

    def moot(self, position: Situation) -> bool:
        return not self.steps or not position.on_map(self.pieces)

    def automatic(self, position: Situation) -> Action | None:
        force = self._cheapest_first(position)
        no_choice = len(force) == 1 or sum(map(position.steps_left, force)) <= self.steps
        return Pick(force[0].id) if no_choice or LOSSES.of(position, self.side) != ASK else None

    def prompt(self, position: Situation) -> Prompt:
        def offer(piece: Piece) -> Offer:
            fate = "Is reduced" if position.steps_left(piece) > 1 else "Is eliminated"
            return Offer(position.name(piece), Pick(piece.id), detail=fate, group="Loses a step", piece=piece.id)

        force = self._cheapest_first(position)
        text = f"Lose {counted(self.steps, 'step')}. Click the unit that loses one (CL-RES-3)."
        return Prompt(self.side, "Losses", text, tuple(map(offer, force)), focus=force[0].space)

    def answer(self, draft: Play, action: Action) -> None:
        assert isinstance(action, Pick)
        piece = draft.piece(action.piece)
        draft.then(replace(self, steps=self.steps - 1))
        if draft.now.steps_left(piece) == 1:
            _eliminate(draft, piece, "CL-RES-3")
        else:
            draft.log(f"{draft.now.name(piece)} loses a step", "CL-RES-3", space=piece.space)
            count_loss(draft, piece.id, 1, destroyed=False)
            draft.update(piece.id, losses=piece.losses + 1)

    def _cheapest_first(self, now: Situation) -> list[Piece]:
        return sorted(now.on_map(self.pieces), key=lambda piece: (now.steps_left(piece) == 1, now.printed(piece)))


class Retreat(RetreatDecision[Situation], frozen=True, kw_only=True, tag="retreat"):
    rule = "CL-RES-4"

    hexes: int = 1

    def ends(self, now: Situation, group: Sequence[Piece]) -> Iterable[Space]:
        return now.grid.within(where(group[0]), self.hexes)

    def way(self, now: Situation, group: Sequence[Piece], end: Space) -> WayBack | Refusal:
        start = where(group[0])
        if any(piece.space != start for piece in group):
            return refuse("Units that retreat together start in one hex", self.rule)
        if now.grid.distance(start, end) != self.hexes:
            return refuse(f"This retreat is {counted(self.hexes, 'hex')}", self.rule)
        paths: dict[Space, tuple[Space, ...]] = {start: ()}
        refusals = []
        for left in reversed(range(self.hexes)):
            onward = [(a, b) for a in paths for b in now.grid.neighbours(a) if now.grid.distance(b, end) == left]
            verdicts = {step: self._closed(now, group, *step) for step in onward}
            refusals += list(filter(None, verdicts.values()))
            paths = {to: (*paths[here], to) for (here, to), refusal in verdicts.items() if not refusal}
        if end not in paths:
            return refusals[-1] if refusals else refuse("No way leads there", self.rule)
        return now.no_room(end, group) or WayBack(RetreatTo(ids_of(group), end), paths[end])

    def _closed(self, now: Situation, group: Sequence[Piece], here: Space, to: Space) -> Refusal | None:
        side = group[0].side
        if now.troops(to, now.foe(side)):
            return refuse("The enemy is in the way", "CL-RES-5")
        if to in now.zoc(now.foe(side)) and not now.troops(to, side):
            return refuse("An enemy ZOC is in the way", "CL-RES-5")
        if fenced := limits.crossing(now, group, (here, to)):
            return fenced
        barred = first_of(prohibited(now, piece, here, to) for piece in group)
        return barred and refuse(barred.text, "CL-RES-5", *barred.rules)

    def carry_out(self, draft: Play, action: Action) -> None:
        now = draft.now
        group = now.on_map(action.summary.pieces)
        draft.then(self.less(action.summary.pieces))
        if not isinstance(action, RetreatTo):
            _eliminate(draft, group[0], "CL-RES-5", "cannot retreat, and is eliminated")
            return
        way = self.way(now, group, action.to)
        assert isinstance(way, WayBack)
        text = f"{now.does(group, 'retreats', 'retreat')} to {now.board.title(action.to)}"
        draft.log(text, self.rule, space=action.to)
        for piece in group:
            draft.put(replace(piece, trail=(where(piece), *way.path)).marked(RETREATED))
            enter(draft, piece.id, way.path)


class Advance(AdvanceIntoTarget[Situation], frozen=True, kw_only=True, tag="advance"):
    rule = "CL-RES-6"

    def can_enter(self, now: Situation, piece: Piece) -> bool:
        return now.printed(piece).move > 0 and not prohibited(now, piece, where(piece), self.target)

    def enter(self, draft: Play, piece: Piece) -> None:
        enter(draft, piece.id, [self.target])

    def preferred(self, now: Situation) -> list[Piece]:
        return sorted(self.candidates(now), key=lambda piece: -now.values(piece).defense)

    def barred(self, now: Situation, group: Sequence[Piece], space: Space) -> Refusal | None:
        return now.no_room(space, group)
