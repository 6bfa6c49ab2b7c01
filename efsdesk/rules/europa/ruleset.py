"""Europa, as the engine sees it. Each answer comes from the module of that rule."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from efsdesk.board import Space
from efsdesk.engine.display import Face, Picture
from efsdesk.engine.reference import RuleOption
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import State
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.europa import control, opening, supply, victory
from efsdesk.rules.europa.chart_tables import forms, tables
from efsdesk.rules.europa.charts import Charts, typed_charts
from efsdesk.rules.europa.combat.attack import Defend, Plan
from efsdesk.rules.europa.combat.losses import Losses
from efsdesk.rules.europa.combat.odds import reckon
from efsdesk.rules.europa.combat.prospects import with_outcomes
from efsdesk.rules.europa.combat.results import Advance
from efsdesk.rules.europa.combat.retreat import NameExcess, Retreat
from efsdesk.rules.europa.engineers.ports import Demolish
from efsdesk.rules.europa.problems import problems
from efsdesk.rules.europa.profile import profile_of
from efsdesk.rules.europa.setup import EuropaSetup, EuropaUnit
from efsdesk.rules.europa.show import details, faces, map_now, overlays, panels, picture
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terrain_chart import house_charts
from efsdesk.rules.europa.turn.options import OPTIONS, ChooseOptions
from efsdesk.rules.europa.turn.sequence import EuropaSequence, Overstacked
from efsdesk.rules.europa.vocabulary import VOCABULARY
from efsdesk.rules.hexwar.combat.one_by_one import NextPlanned
from efsdesk.rules.hexwar.ruleset import HexRuleset
from efsdesk.rules.hexwar.turn.steps import STEPS

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay
    from efsdesk.rules.hexwar.outlook import Referee


class Europa(HexRuleset[Situation, EuropaUnit, EuropaSetup]):
    name = "europa"
    title = "Europa"
    vocabulary = VOCABULARY
    setup_type = EuropaSetup
    unit_type = EuropaUnit
    scoring = victory.EuropaScoring()
    sequence = EuropaSequence()
    supply_rules = ("EU-SUP-2",)
    step_types = (
        *STEPS,
        NextPlanned,
        *(ChooseOptions, Overstacked),
        *(Plan, Defend, Losses, Retreat, NameExcess, Advance, Demolish),
    )

    lay_out = staticmethod(opening.lay_out)
    begin = staticmethod(opening.begin)
    as_setup = staticmethod(opening.as_setup)
    check = staticmethod(problems)
    counter_of = staticmethod(faces.counter)
    markers = staticmethod(picture.markers)
    zones = staticmethod(overlays.zones)
    status = staticmethod(panels.status)
    trays = staticmethod(panels.trays)
    turn_track = staticmethod(panels.turn_track)
    about_piece = staticmethod(details.about_piece)
    about_space = staticmethod(details.about_space)
    rank_of = staticmethod(picture.rank)
    map_now = staticmethod(map_now.map_now)
    house_charts = staticmethod(house_charts)
    charts = staticmethod(tables)
    chart_forms = staticmethod(forms)

    def position(self, scenario: Scenario, state: State) -> Situation:
        return Situation(scenario, state)

    def event_rules(self) -> "EventRules[Situation]":
        from efsdesk.rules.europa.turn.events import EuropaEvents

        return EuropaEvents()

    def referee(self) -> "Referee[Situation]":
        from efsdesk.rules.europa.outlook import REFEREE

        return REFEREE

    def supplied(self, view: Situation) -> Mapping[str, bool]:
        return {id: supply.has_line(view, piece) for id, piece in view.pieces.items()}

    def odds(self, view: Situation, attackers: Sequence[str], target: Space, options: Collection[str]) -> Worksheet:
        pieces = [view.pieces[id] for id in attackers]
        return with_outcomes(view, pieces, target, reckon(view, pieces[0].side, pieces, target))

    def force_move(self, draft: Play, piece: str, space: Space | None, box: str = "") -> None:
        if space is None:
            control.to_box(draft, piece, box)
        else:
            draft.update(piece, trail=())
            control.enter(draft, piece, [space])

    def steps(self, view: Situation, piece: str) -> int:
        return 2 if view.unit(view.pieces[piece]).back else 1

    def picture(self, view: Situation) -> Picture:
        return picture.with_own_marks(view, super().picture(view))

    def rule_options(self, view: Situation) -> list[RuleOption]:
        return [RuleOption(key, option.title, option.rule, view.option(key)) for key, option in OPTIONS.items()]

    def faces(self, unit: EuropaUnit) -> tuple[Face, ...]:
        sides = (False, True) if unit.back else (False,)
        return tuple(faces.face(unit, profile_of(unit, _house_charts(), cadre), cadre) for cadre in sides)

    def stack_rank(self, unit: EuropaUnit) -> tuple[int, ...]:
        return picture.stack_rank(profile_of(unit, _house_charts(), False))

    def marker_faces(self) -> tuple[Face, ...]:
        return faces.MARKER_FACES

    def table_play(self, view: Situation) -> "TablePlay":
        from efsdesk.rules.europa.show.table_play import table_play

        return table_play(view)


RULES = Europa()


@cache
def _house_charts() -> Charts:
    return typed_charts(RULES.house_charts())
