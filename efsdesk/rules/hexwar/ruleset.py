"""A ruleset for a hex game, with the kit's answer wherever games agree."""

import dataclasses
from abc import abstractmethod
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar, cast

from efsdesk.board import Border, Space
from efsdesk.board.bits import HexSet
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.display import Condition, Counter, Details, Marker, Outcome, Overlay, Picture, Status, Tray, Zone
from efsdesk.engine.draft import Draft
from efsdesk.engine.events import held
from efsdesk.engine.events.opening import lay_out_waiting
from efsdesk.engine.planning.attack_plans import Planner
from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.orders import Staff, height_in_stack
from efsdesk.engine.prompts import Offer, Target, Targets
from efsdesk.engine.reference import Clause, clauses_of
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem, Scenario, Setup, Unit, with_distinct_ids, with_written_ids
from efsdesk.engine.show.combat_desk import Desk
from efsdesk.engine.show.situation_map import LAYERS, SituationMap
from efsdesk.engine.show.supply_change import SupplyChange
from efsdesk.engine.show.turn_track import TurnTrack
from efsdesk.engine.state import Piece, State
from efsdesk.engine.steps import Step
from efsdesk.rules.hexwar import opening, plans, problems
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.combat.choosing import DragUnits
from efsdesk.rules.hexwar.combat.desk import results
from efsdesk.rules.hexwar.formations import formations_of
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.setup import HexSetup, HexUnit
from efsdesk.rules.hexwar.show import details, named_zones, panels, picture
from efsdesk.rules.hexwar.standing_choices import RESULTS, Topic
from efsdesk.rules.hexwar.terms import SPENT
from efsdesk.rules.hexwar.turn import deployment, hints, steps
from efsdesk.rules.hexwar.turn.sequence import SequenceOfPlay
from efsdesk.rules.hexwar.victory import exits, sentences, showing
from efsdesk.rules.hexwar.victory.review import review
from efsdesk.rules.hexwar.victory.scoring import Scoring
from efsdesk.rules.hexwar.victory.stakes import stakes_of

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay
    from efsdesk.rules.hexwar.outlook import Outlook, Referee

_U = TypeVar("_U", bound=HexUnit)
_S = TypeVar("_S", bound=HexSetup)


class HexRuleset(Ruleset[H, _U, _S]):
    """A game gives its `sequence`, `position`, `faces` and `referee`, and lists any steps of its own after `STEPS`."""

    sequence: SequenceOfPlay[H]
    scoring: Scoring[H] = Scoring()
    supply_rules: tuple[str, ...] = ()
    """The clauses by which a supply line is traced."""
    step_types: tuple[type[Step[H]], ...] = steps.STEPS
    situation_layers = tuple(LAYERS)
    topics: Sequence[Topic] = RESULTS

    # Playing

    def lay_out(self, draft: Draft[H], units: Sequence[_U], /) -> None:
        """The opening position, before any phase has begun."""
        opening.lay_out(draft, units)

    def begin(self, draft: Draft[H], units: Sequence[_U], /) -> None:
        self.lay_out(draft, units)
        draft.then(steps.NewTurn(phase=draft.now.setup.start.phase or ""))
        deployment.begin(draft, draft.now.sides[::-1])

    def score(self, view: H, /) -> dict[str, int]:
        return self.scoring.score(view)

    def outcome(self, view: H, /) -> Outcome:
        return self.scoring.outcome(view)

    def conditions(self, scenario: Scenario, units: Mapping[str, Unit]) -> Sequence[Condition]:
        return list(sentences.conditions(scenario, units))

    def holders(self, view: H, /) -> Mapping[Space, str | None]:
        return {stake.hex: self.scoring.owner(view, stake) for stake in stakes_of(view.scenario)}

    def pick_up(self, view: H, pieces: Sequence[str], mode: str = "") -> Targets | Refusal:
        chosen = [view.pieces[id] for id in pieces]
        if not chosen:
            return Refusal("Choose a unit")
        if isinstance(view.step, DragUnits):
            return view.step.pick_up(view, chosen)
        return self.sequence.pick_up(view, chosen, mode)

    def offers(self, view: H, pieces: Sequence[str]) -> list[Offer]:
        return self.sequence.offers(view, [view.pieces[id] for id in pieces])

    def exits(self, view: H, pieces: Sequence[str]) -> Targets | Refusal | None:
        return exits.ways_out(view, [view.pieces[id] for id in pieces])

    def event_rules(self) -> "EventRules[H]":
        from efsdesk.rules.hexwar.turn.events import HexEvents

        return HexEvents()

    def after_action(self, draft: Draft[H]) -> None:
        hints.tick_off(draft)
        if draft.state.steps:
            review(draft)

    def desk(self, view: H, viewer: str | None, earlier: str = "") -> Desk | None:
        if desk := self.sequence.desk(view, viewer):
            return desk
        fought = results(view, earlier)
        return Desk(steps.stage_of(view, earlier).side, fought) if fought else None

    def settings(self, view: H, /) -> list[Offer]:
        return [offer for side in view.sides for topic in self.topics for offer in topic.offers(view, side)]

    def attentive(self, view: H, side: str) -> list[Action]:
        return [action for topic in self.topics for action in topic.attentive(view, side)]

    def phasing(self, view: H) -> str | None:
        if not view.state.phase:
            return None
        return steps.stage_of(view).side or None

    def add_unit(self, draft: Draft[H], unit: _U, /) -> None:
        opening.add_unit(draft, unit)

    # Planning

    def formations(self, view: H, side: str) -> Sequence[Formation]:
        return formations_of(view.scenario, side, units=cast("Mapping[str, HexUnit]", view.state.units))

    @abstractmethod
    def referee(self) -> "Referee[H]":
        """Import it here, to keep the planning interface off the start-up path."""

    def staff(self, view: H, side: str) -> Staff:
        from efsdesk.rules.hexwar.orders.staff import HexStaff

        return HexStaff(self.outlook(view, side))

    def outlook(self, view: H, side: str) -> "Outlook":
        from efsdesk.rules.hexwar.outlook import Outlook

        return Outlook(self.referee(), view, side)

    def supply_area(self, view: H, side: str) -> HexSet:
        return self.outlook(view, side).supply_area(side)

    def ground_and_front(self, view: H, /) -> tuple[Sequence[Space], Sequence[Border]]:
        outlook = self.outlook(view, view.sides[0])
        return list(outlook.ground(outlook.side)), outlook.front

    def planner(self, view: H, side: str) -> Planner:
        from efsdesk.rules.hexwar.attack_planner.planner import HexPlanner

        return HexPlanner(self.outlook(view, side))

    def marked_targets(self, view: H) -> Sequence[Space]:
        return plans.marked(view)

    # Showing

    def counter_of(self, view: H, piece: Piece, /) -> Counter:
        """By default the one of its `faces` for the steps that it has lost."""
        faces = self.printed(view.setup, cast(_U, view.unit(piece)))
        face = faces[min(piece.losses, len(faces) - 1)]
        return Counter(piece.id, piece.side, view.name(piece), face, piece.space, moved=SPENT in piece.notes)

    def rank_of(self, view: H, piece: Piece, /) -> tuple[int, ...]:
        """The least lies on top of its stack."""
        return self.stack_rank(cast(_U, view.unit(piece)))

    def markers(self, view: H, /) -> Sequence[Marker]:
        return list(showing.markers(view))

    def zones(self, view: H, name: str, side: str, /) -> Iterable[Zone]:
        """Those of an overlay other than "zoc" and "control"."""
        return ()

    def counter(self, view: H, piece: str) -> Counter:
        found = view.pieces[piece]
        kept = _off_the_map(view).answers[piece] if found.space is None else None
        return kept or _counter(view, found)

    def picture(self, view: H, /) -> Picture:
        stacks = _ranked(view).by_space(picture.top_first)
        return Picture(stacks, tuple(self.markers(view)), trails=picture.trails(view))

    def overlay(self, view: H, name: str, side: str) -> Overlay:
        if name == "zones":
            return named_zones.overlay(view)
        return picture.merged((*picture.zones(view, name, side), *self.zones(view, name, side)))

    def situation_map_by_steps(self, view: H, layers: Collection[str]) -> Generator[None, None, SituationMap]:
        from efsdesk.rules.hexwar.show.situation_map import situation_map

        return situation_map(self.outlook(view, view.sides[0]), layers)

    def status(self, view: H, /) -> Status:
        titles = dict.fromkeys(stage.title for stage in self.sequence.stages(view))
        phase = steps.stage_of(view).title if view.state.phase else ""
        return Status(panels.turn_of_turns(view), "", "", tuple(titles), phase, (self.scoring.standing(view),))

    def turn_track(self, view: H, /) -> TurnTrack:
        return panels.turn_track(view)

    def supply_change(self, view: H, target: Target) -> SupplyChange:
        from efsdesk.rules.hexwar.show.supply_change import supply_change

        move = target.action
        if not isinstance(move, Move):
            return SupplyChange()
        outlook = self.outlook(view, view.pieces[move.pieces[0]].side)
        return supply_change(outlook, move, target.path, self.supply_rules)

    def trays(self, view: H, /) -> list[Tray]:
        return [tray for side in view.sides for tray in panels.box_trays(view, side)]

    def about_space(self, view: H, space: Space, /) -> Details:
        title = details.hex_title(view, space, view.terrain.at(space).kinds)
        lines = tuple(marker.meaning for marker in self.markers(view) if marker.space == space)
        return Details(title, " · ".join(details.whose_ground(view, space)), lines)

    def clauses(self) -> Sequence[Clause]:
        return (*super().clauses(), *clauses_of("zones"))

    # Designing

    def table_play(self, view: H) -> "TablePlay":
        from efsdesk.rules.hexwar.show.table_play import table_play

        return table_play(view)

    def check(self, now: H, units: Sequence[_U], thorough: bool) -> Iterator[Problem]:
        """What is wrong with an opening position. Unless `thorough`, it may leave out warnings that are slow."""
        yield from problems.of_any_game(now, units, thorough, problems.of_place)
        yield from problems.of_phase_names(now)

    def problems(self, scenario: Scenario) -> list[Problem]:
        """Errors first. It copes with any draft, duplicate ids included."""
        return with_written_ids(self._checked(scenario, thorough=True), scenario.setup.units)

    def playable(self, scenario: Scenario) -> bool:
        return all(problem.severity != "error" for problem in self._checked(scenario, thorough=False))

    def _checked(self, scenario: Scenario, thorough: bool) -> Iterator[Problem]:
        """On a copy of the scenario, so that a draft leaves nothing in its caches."""
        units = with_distinct_ids(cast(Sequence[_U], scenario.setup.units))
        draft = Draft[H](dataclasses.replace(scenario), State(seed=0))
        units = lay_out_waiting(draft, units, self.lay_out)
        yield from self.check(draft.now, units, thorough)
        yield from super().problems(scenario)

    def as_setup(self, view: H, /) -> Setup:
        return opening.as_setup(view)


def _rules(now: HexPosition) -> HexRuleset[HexPosition, HexUnit, HexSetup]:
    return cast("HexRuleset[HexPosition, HexUnit, HexSetup]", now.scenario.rules)


def _counter(now: HexPosition, piece: Piece) -> Counter:
    return held.badged(_rules(now).counter_of(now, piece), piece)


@per_piece
def _off_the_map(now: HexPosition, piece: Piece) -> Counter | None:
    return _counter(now, piece) if piece.space is None else None


@per_piece
def _ranked(now: HexPosition, piece: Piece) -> picture.Ranked | None:
    if piece.space is None:
        return None
    return picture.Ranked((-height_in_stack(piece), *_rules(now).rank_of(now, piece)), _counter(now, piece))
