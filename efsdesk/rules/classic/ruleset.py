"""A classic game, as the engine sees it. There is one ruleset for each line-up of sides and phases."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.kinds import house_use
from efsdesk.engine.charts.forms import Data
from efsdesk.engine.display import Details, Face, Marker, Status, Tray
from efsdesk.engine.position import FREE_PLAY
from efsdesk.engine.prompts import Targets
from efsdesk.engine.reference import charts_of
from efsdesk.engine.scenario import Scenario, Setup
from efsdesk.engine.state import State
from efsdesk.engine.vocabulary import Setting, Vocabulary
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.classic import aftermath, movement, show, supply
from efsdesk.rules.classic.attacks import ATTACKS, Attack
from efsdesk.rules.classic.charts import KINDS, dice_of, forms, tables
from efsdesk.rules.classic.problems import problems
from efsdesk.rules.classic.profile import MARKER, profile_of
from efsdesk.rules.classic.sequence import ClassicSequence
from efsdesk.rules.classic.setup import ClassicSetup, ClassicUnit, Options, Weather
from efsdesk.rules.classic.sides import Lineup, lineup_of
from efsdesk.rules.classic.situation import UNSUPPLIED, WEATHER, Play, Situation
from efsdesk.rules.hexwar.combat.one_by_one import NextPlanned
from efsdesk.rules.hexwar.ruleset import HexRuleset
from efsdesk.rules.hexwar.turn.steps import STEPS
from efsdesk.rules.hexwar.words import hex_words

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay
    from efsdesk.rules.hexwar.outlook import Referee

_TEMPLATES = (
    ClassicUnit(id="", side="", type="infantry", values="4-4-3", back="2-2-3"),
    ClassicUnit(id="", side="", type="cavalry", values="3-2-5"),
    ClassicUnit(id="", side="", type="artillery", values="3-1-3", range=2),
    ClassicUnit(id="", side="", type="armor", values="6-4-6", back="3-2-6"),
    ClassicUnit(id="", side="", type="bridge", values="0-1-3"),
)


class Classic(HexRuleset[Situation, ClassicUnit, ClassicSetup]):
    name = "classic"
    title = "Classic"
    shaping_keys = ("classic",)
    sequence = ClassicSequence()
    supply_rules = ("CL-SUP-1",)
    step_types = (
        *STEPS,
        NextPlanned,
        Attack,
        *(aftermath.Losses, aftermath.LoseSteps, aftermath.Retreat, aftermath.Advance),
    )

    check = staticmethod(problems)
    counter_of = staticmethod(show.counter)
    zones = staticmethod(show.zones)
    about_piece = staticmethod(show.about_piece)
    charts = staticmethod(tables)
    chart_forms = staticmethod(forms)

    def __init__(self, lineup: Lineup) -> None:
        self.lineup, self.vocabulary = lineup, _words(lineup)
        generics: Any = Literal, ClassicSetup, ClassicUnit
        one_of, setup, unit = generics
        side, phase = one_of[lineup.sides], one_of[tuple(stage.phase for stage in lineup.stages)]
        self.setup_type, self.unit_type = setup[side, phase], unit[side]

    def fitted(self, setup: ClassicSetup) -> "Classic":
        return _for_lineup(lineup_of(setup.classic)._replace(faults=()))

    def position(self, scenario: Scenario, state: State) -> Situation:
        return Situation(scenario, state)

    def lay_out(self, draft: Play, units: Sequence[ClassicUnit]) -> None:
        super().lay_out(draft, units)
        draft.set(WEATHER, draft.now.setup.start.weather)
        if draft.now.setup.start.free_play:
            draft.set(FREE_PLAY, 1)

    def begin(self, draft: Play, units: Sequence[ClassicUnit]) -> None:
        super().begin(draft, units)
        cut_off = [id for id, supplied in self.supplied(draft.now).items() if not supplied]
        draft.mark(cut_off, UNSUPPLIED)

    def event_rules(self) -> "EventRules[Situation]":
        from efsdesk.rules.classic.events import ClassicEvents

        return ClassicEvents()

    def referee(self) -> "Referee[Situation]":
        from efsdesk.rules.classic.outlook import REFEREE

        return REFEREE

    def rolls(self, scenario: Scenario) -> range:
        return dice_of(scenario).typed

    def free_play_guide(self, view: Situation, pieces: Sequence[str]) -> Targets | None:
        return movement.unhindered_reach(view, [view.pieces[id] for id in pieces])

    def supplied(self, view: Situation) -> dict[str, bool]:
        return {id: supply.has_line(view, piece) for id, piece in view.pieces.items()}

    def odds(self, view: Situation, attackers: Sequence[str], target: Space, options: Collection[str]) -> Worksheet:
        force = [view.pieces[id] for id in attackers]
        return ATTACKS.sheet(view, force[0].side, force, target)

    def force_move(self, draft: Play, piece: str, space: Space | None, box: str = "") -> None:
        super().force_move(draft, piece, space, box)
        if space is not None:
            movement.enter(draft, piece, [space])

    def steps(self, view: Situation, piece: str) -> int:
        return len(view.profile(view.pieces[piece]).ladder)

    def markers(self, view: Situation) -> Sequence[Marker]:
        return [*super().markers(view), *show.supply_sources(view)]

    def trays(self, view: Situation) -> list[Tray]:
        return [*super().trays(view), *show.place_trays(view)]

    def status(self, view: Situation) -> Status:
        return replace(super().status(view), weather="" if view.weather == "clear" else view.weather.capitalize())

    def phase_title(self, setup: ClassicSetup, phase: str) -> str:
        return next((stage.title for stage in self.lineup.stages if stage.phase == phase), phase)

    def about_space(self, view: Situation, space: Space) -> Details:
        told = super().about_space(view, space)
        return replace(told, lines=(*show.terrain_effects(view, space), *told.lines))

    def faces(self, unit: ClassicUnit) -> tuple[Face, ...]:
        return tuple(show.face(self.lineup, unit, losses) for losses in range(len(profile_of(unit).ladder)))

    def printed(self, setup: Setup, unit: ClassicUnit, faces: Sequence[Face] = ()) -> tuple[Face, ...]:
        return super().printed(setup, show.in_its_colours(unit), faces)

    def stack_rank(self, unit: ClassicUnit) -> tuple[int, ...]:
        return (unit.type == MARKER, -profile_of(unit).ladder[0].defense)

    def table_play(self, view: Situation) -> "TablePlay":
        from efsdesk.rules.classic.table_play import table_play

        return table_play(view)

    def house_charts(self) -> Data:
        return charts_of(self.name)

    def as_setup(self, view: Situation) -> ClassicSetup:
        setup, units = cast(ClassicSetup, super().as_setup(view)), []
        for unit, piece in zip(setup.units, view.pieces.values(), strict=True):
            box = piece.box if show.in_named_places(view).answers[piece.id] else unit.box
            units.append(replace(unit, losses=piece.losses, box=box))
        start = replace(setup.start, weather=view.weather, free_play=view.free_play)
        return replace(setup, classic=view.options, start=start, units=tuple(units))


def _words(lineup: Lineup) -> Vocabulary:
    sides = dict(zip(lineup.sides, lineup.titles, strict=True))
    words = Vocabulary(
        sides=sides,
        nearest=house_use("classic")["nearest"],
        marks={UNSUPPLIED: "Out of supply"},
        tracks={WEATHER: Setting("Weather", get_args(Weather))},
        templates=tuple(
            replace(unit, id=f"{side}-{unit.type}", name=f"{title} {unit.type}", side=side)
            for side, title in sides.items()
            for unit in _TEMPLATES
        ),
    )
    return hex_words(words, KINDS)


_for_lineup = lru_cache(maxsize=64)(Classic)
RULES = _for_lineup(lineup_of(Options()))
