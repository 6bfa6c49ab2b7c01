"""What the engine, the window and the command line ask of a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, cast

from typing_extensions import TypeVar

from efsdesk.board import Board, Border, Space
from efsdesk.engine.actions import Action, Refusal
from efsdesk.engine.charts.forms import Data, Form
from efsdesk.engine.display import Chart, Condition, Counter, Details, Face, Outcome, Overlay, Picture, Status, Tray
from efsdesk.engine.draft import Draft, P
from efsdesk.engine.own_things import dressed
from efsdesk.engine.placing import Placing
from efsdesk.engine.planning.attack_plans import Planner
from efsdesk.engine.planning.formations import Formation
from efsdesk.engine.planning.orders import Staff
from efsdesk.engine.prompts import Offer, Target, Targets
from efsdesk.engine.reference import Clause, RuleOption, clauses_of
from efsdesk.engine.scenario import Problem, Scenario, Setup, Unit
from efsdesk.engine.show.battles import Battle
from efsdesk.engine.show.combat_desk import Desk
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.engine.show.supply_change import SupplyChange
from efsdesk.engine.show.turn_track import TurnTrack
from efsdesk.engine.state import Piece, State
from efsdesk.engine.steps import Step, pending
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.engine.worksheet import Worksheet
from efsdesk.engine.zones import zone_problems

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay

_U = TypeVar("_U", bound=Unit, default=Unit)
_S = TypeVar("_S", bound=Setup, default=Setup)


class Ruleset(ABC, Generic[P, _U, _S]):
    """Every `view` is a masked position. Only the abstract methods are needed to play.

    Its type parameters are its own position, unit and set-up. Code that knows no game leaves them out.
    A method whose parameters end in `/` can be given as a plain function: `status = staticmethod(panels.status)`.
    """

    name: str
    title: str
    vocabulary: Vocabulary
    setup_type: type[Setup] = Setup
    unit_type: type[Unit] = Unit
    step_types: tuple[type[Step[P]], ...]
    placing: Placing | None = None
    situation_layers: tuple[str, ...] = ()
    """Those of `situation_map.LAYERS` that it can show."""
    shaping_keys: tuple[str, ...] = ()
    """The keys of a set-up that `fitted` reads. A file's other keys are read by the ruleset that it gives."""

    def fitted(self, setup: _S) -> "Ruleset[P, _U, _S]":
        """For a rule system whose scenarios name their own sides: the ruleset with this one's words and types."""
        return self

    # Playing

    @abstractmethod
    def position(self, scenario: Scenario, state: State) -> P: ...

    @abstractmethod
    def begin(self, draft: Draft[P], units: Sequence[_U], /) -> None:
        """Set up these units and put the first step on the stack."""

    @abstractmethod
    def outcome(self, view: P, /) -> Outcome:
        """The result, or what it would be if the game ended now."""

    def score(self, view: P, /) -> dict[str, int]:
        """Each side's victory points if the game ended now."""
        return {}

    def lead(self, view: P) -> int:
        """The first side's score less the other's: what a victory threshold is compared with."""
        (first, second), score = self.vocabulary.sides, self.score(view)
        return score.get(first, 0) - score.get(second, 0)

    def conditions(self, scenario: Scenario, units: Mapping[str, Unit]) -> Sequence[Condition]:
        """How the game is won. `units` has the names of any that a condition mentions, by id."""
        return ()

    def holders(self, view: P, /) -> Mapping[Space, str | None]:
        """The side that holds each objective."""
        return {}

    def ground_and_front(self, view: P, /) -> tuple[Sequence[Space], Sequence[Border]]:
        """The first side's land, and its borders with the enemy's, each with the first side's space first."""
        return (), ()

    def event_rules(self) -> "EventRules[P]":
        """Asked for only by a scenario that has events, and by the editor."""
        raise NotImplementedError

    def after_action(self, draft: Draft[P]) -> None:
        """Take note of an action and all that followed from it."""

    def rolls(self, scenario: Scenario) -> range:
        """What a player may type as his own roll."""
        return range(1, self.vocabulary.die + 1)

    def pick_up(self, view: P, pieces: Sequence[str], mode: str = "") -> Targets | Refusal:
        """Where these pieces may be dragged together now, from the map or from a tray."""
        return Refusal("Nothing can be moved now")

    def offers(self, view: P, pieces: Sequence[str]) -> list[Offer]:
        """All that these pieces could ever do, refused where they cannot now."""
        return []

    def exits(self, view: P, pieces: Sequence[str]) -> Targets | Refusal | None:
        """The spaces by which these pieces could leave the map now. None if their side has no exit."""
        return None

    def desk(self, view: P, viewer: str | None, earlier: str = "") -> Desk | None:
        """The phase's attacks as `viewer` may know them, or else the results of the `earlier` phase."""
        return None

    def settings(self, view: P, /) -> list[Offer]:
        """Each side's standing choices. They can be changed at any moment, by `overrides.Choose`."""
        return []

    def attentive(self, view: P, side: str) -> list[Action]:
        """The changes of standing choice after which this side is asked everything, as the computer must be."""
        return []

    def roles(self, scenario: Scenario) -> Mapping[str, str]:
        """The title of each part that a player can take: a side, or a power within one (`journal.role_of`)."""
        return self.vocabulary.sides

    def deciding(self, view: P, /) -> str:
        """The role that makes the pending decision."""
        return pending(view.state).side

    def phasing(self, view: P) -> str | None:
        """The side whose part of the turn it is. Any other side's decisions are defensive ones."""
        return None

    def formations(self, view: P, side: str) -> Sequence[Formation]:
        """A side's corps and armies, which between them hold each of its pieces once. A game may have none."""
        return ()

    def staff(self, view: P, side: str) -> Staff | None:
        """What plans a side's marches and standing orders, in a game that has them."""
        return None

    def supplied(self, view: P, /) -> Mapping[str, bool]:
        return {}

    def odds(self, view: P, attackers: Sequence[str], target: Space, options: Collection[str]) -> Worksheet:
        return Worksheet("Combat", Refusal("This game has no odds"))

    def planner(self, view: P, side: str) -> Planner | None:
        """For a game in which attacks can be planned while moving."""
        return None

    def marked_targets(self, view: P) -> Sequence[Space]:
        """Those of the side whose turn it is. It costs nothing, where a `planner` has modules to load."""
        return ()

    # Overruling

    def add_unit(self, draft: Draft[P], unit: _U, /) -> None:
        """Bring a new or changed counter into the game, off the map if it is new."""
        raise NotImplementedError

    def force_move(self, draft: Draft[P], piece: str, space: Space | None, box: str = "", /) -> None:
        draft.update(piece, space=space, box=box, facing=None, trail=())

    def free_play_guide(self, view: P, pieces: Sequence[str]) -> Targets | None:
        """Where the rules would let these pieces go, to be lit while no rule is enforced."""
        return None

    def flip(self, draft: Draft[P], piece: str) -> None:
        draft.update(piece, losses=0 if draft.piece(piece).losses else min(1, self.steps(draft.now, piece) - 1))

    def steps(self, view: P, piece: str) -> int:
        """How many steps the piece has at full strength."""
        return 1

    # Showing

    def counter(self, view: P, piece: str) -> Counter:
        found = view.pieces[piece]
        unit = self._unit(view, piece)
        return Counter(piece, found.side, unit.name or piece, self.faces(unit)[0], found.space, found.facing)

    def picture(self, view: P, /) -> Picture:
        def counters(stack: Sequence[Piece]) -> tuple[Counter, ...]:
            ranked = sorted(stack, key=lambda piece: self.stack_rank(self._unit(view, piece.id)))
            return tuple(self.counter(view, piece.id) for piece in ranked)

        return Picture({space: counters(stack) for space, stack in view.stacks.items()})

    def status(self, view: P, /) -> Status:
        return Status(f"Turn {view.state.turn}", "", "", (view.state.phase,), view.state.phase)

    def phase_title(self, setup: _S, phase: str) -> str:
        """What players call a `State.phase`, at any moment of a game of this set-up."""
        return phase.replace("-", " ").title()

    def map_now(self, view: P, /) -> Board:
        """The map to draw: the printed one, as play has changed it. It stays the same object until it changes."""
        return view.board

    def turn_track(self, view: P, /) -> TurnTrack:
        return TurnTrack()

    def supply_change(self, view: P, target: Target) -> SupplyChange:
        """Who would lose or regain supply by a drop on this lit space."""
        return SupplyChange()

    def trays(self, view: P, /) -> list[Tray]:
        return []

    def battles(self, view: P, /) -> Sequence[Battle]:
        """Those for the battle board, the latest last."""
        return ()

    def about_piece(self, view: P, piece: str, /) -> Details:
        return Details(self.counter(view, piece).name)

    def about_space(self, view: P, space: Space, /) -> Details:
        return Details(view.board.title(space))

    def overlay(self, view: P, name: str, side: str) -> Overlay:
        """One of `vocabulary.overlays`, as it bears on this side."""
        return Overlay()

    def situation_map(self, view: P, layers: Collection[str]) -> SituationMap:
        """Too slow to follow every move on a large map."""
        steps = self.situation_map_by_steps(view, layers)
        try:
            while True:
                next(steps)
        except StopIteration as end:
            return cast(SituationMap, end.value)

    def situation_map_by_steps(self, view: P, layers: Collection[str]) -> Generator[None, None, SituationMap]:
        """The same, with a pause after each part of the work, in which a window can answer a click."""
        yield
        return SituationMap()

    # Designing and printing

    def faces(self, unit: _U) -> tuple[Face, ...]:
        """A counter's printed sides, front first, with nothing hidden."""
        return (Face(unit.side, unit.type),)

    def picture_order(self, unit: _U) -> Sequence[int]:
        """For each of its `faces`, which of its pictures shows that one."""
        return range(len(self.faces(unit)))

    def printed(self, setup: Setup, unit: _U, faces: Sequence[Face] = ()) -> tuple[Face, ...]:
        """Its `faces`, which a caller may have already, with the scenario's own colours, symbols and pictures."""
        faces = faces or self.faces(unit)
        order = self.picture_order(unit) if unit.pictures else range(len(faces))
        return tuple(dressed(face, unit, setup, nth) for face, nth in zip(faces, order, strict=True))

    def stack_rank(self, unit: _U) -> tuple[int, ...]:
        """The least lies on top of a stack, and of equals the unit that is listed first."""
        return ()

    def with_backs(self, view: P, units: Sequence[_U], /) -> Sequence[_U]:
        """The units for a counter sheet: those whose backs a game would draw by lot are given some."""
        return units

    def marker_faces(self) -> tuple[Face, ...]:
        """The markers that a table-top game needs."""
        return ()

    def table_play(self, view: P) -> "TablePlay":
        """For the set-up card and the print-and-play kit. Import it here, to keep it off the start-up path."""
        from efsdesk.engine.show.table_play import TablePlay

        return TablePlay()

    def problems(self, scenario: Scenario) -> list[Problem]:
        """What is wrong with a scenario that was read without error. A game adds to those of its zones and events."""
        found = list(zone_problems(scenario))
        if scenario.setup.events:
            from efsdesk.engine.events.problems import event_problems

            found += event_problems(scenario)
        return found

    def playable(self, scenario: Scenario) -> bool:
        """Whether none of its problems is an error. A ruleset may know that sooner than it can list them."""
        return all(problem.severity != "error" for problem in self.problems(scenario))

    def as_setup(self, view: P, /) -> Setup:
        """A set-up that starts from this position."""
        return view.scenario.setup

    def given_twice(self, view: P, /) -> str:
        """What this phase has given that a set-up made now would give again, if anything."""
        return ""

    # Looking up

    def clauses(self) -> Sequence[Clause]:
        return (*clauses_of(self.name), *clauses_of("events"))

    def rule_options(self, view: P) -> Sequence[RuleOption]:
        """Every optional rule, and whether it is in force now."""
        return ()

    def house_charts(self) -> Data:
        """A game that has chart data gives `reference.charts_of` its name."""
        return {}

    def charts(self, data: Data) -> list[Chart]:
        """Chart data (`Scenario.charts` or `house_charts()`) as tables to show."""
        return []

    def chart_forms(self, data: Data) -> Sequence[Form]:
        """The charts that an owner may replace, sized as they are in this data. See `own_charts`."""
        return ()

    def _unit(self, view: P, piece: str) -> _U:
        return cast("_U", view.state.units[piece])
