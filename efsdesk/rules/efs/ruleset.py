"""The East Front Series, as the engine sees it. Each answer comes from the module of that rule."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, RefusedError
from efsdesk.engine.charts.forms import Data, Form
from efsdesk.engine.display import Chart, Face, Picture
from efsdesk.engine.reference import Clause, RuleOption
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.state import Piece, State
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.efs import opening, standing_choices, terms, victory
from efsdesk.rules.efs.air import battle
from efsdesk.rules.efs.air.missions import Sortie
from efsdesk.rules.efs.announcements import Engaged, announce
from efsdesk.rules.efs.boxes import enter, to_box
from efsdesk.rules.efs.charts import Charts, typed_charts
from efsdesk.rules.efs.combat import reaction
from efsdesk.rules.efs.combat.advance import Advance
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.planning import what_if
from efsdesk.rules.efs.combat.resolution import NextCombat
from efsdesk.rules.efs.combat.retreat import Retreat, RetreatRoll
from efsdesk.rules.efs.movement.overrun import PressOn
from efsdesk.rules.efs.movement.ways import MEMORY
from efsdesk.rules.efs.phases import PHASES
from efsdesk.rules.efs.problems import misprints, problems
from efsdesk.rules.efs.profile import profile_of
from efsdesk.rules.efs.setup import EfsSetup, EfsUnit
from efsdesk.rules.efs.show import details, faces, overlays, panels, picture
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special import cups, declarations
from efsdesk.rules.efs.special.roster import SPECIALS
from efsdesk.rules.efs.stacking import Overstacked
from efsdesk.rules.efs.supply import supplied
from efsdesk.rules.efs.terrain_chart import house_charts
from efsdesk.rules.efs.turn.reinforcements import Withdraw
from efsdesk.rules.efs.turn.sequence import EfsSequence
from efsdesk.rules.efs.vocabulary import vocabulary
from efsdesk.rules.hexwar.ruleset import HexRuleset
from efsdesk.rules.hexwar.turn.steps import STEPS

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay
    from efsdesk.rules.hexwar.outlook import Referee


class Efs(HexRuleset[Situation, EfsUnit, EfsSetup]):
    name = "efs"
    title = "East Front Series"
    unit_type, setup_type = declarations.records(SPECIALS)
    vocabulary = vocabulary(SPECIALS, unit_type)
    sequence = EfsSequence()
    scoring = victory.EfsScoring()
    supply_rules = ("SUP-2",)
    topics = standing_choices.TOPICS
    step_types = (
        *STEPS,
        *(Overstacked, Withdraw, PressOn),
        *(Sortie, battle.Reveal, battle.Meet, battle.Roles, battle.Initiative, battle.Pairing, battle.Strike),
        *(reaction.ProposeGuns, reaction.CommitGuns, reaction.GiveOrder),
        *(NextCombat, Losses, Retreat, RetreatRoll, Advance),
        *(step for special in SPECIALS for step in special.steps),
    )

    lay_out = staticmethod(opening.lay_out)
    begin = staticmethod(opening.begin)
    as_setup = staticmethod(opening.as_setup)
    given_twice = staticmethod(opening.given_twice)
    check = staticmethod(problems)
    counter_of = staticmethod(faces.counter)
    markers = staticmethod(picture.markers)
    zones = staticmethod(overlays.zones)
    status = staticmethod(panels.status)
    trays = staticmethod(panels.trays)
    turn_track = staticmethod(panels.turn_track)
    about_piece = staticmethod(details.about_piece)
    about_space = staticmethod(details.about_space)
    with_backs = staticmethod(cups.with_backs)
    house_charts = staticmethod(house_charts)

    def position(self, scenario: Scenario, state: State) -> Situation:
        return Situation(scenario, state, SPECIALS)

    def charts(self, data: Data) -> list[Chart]:
        from efsdesk.rules.efs.chart_tables import tables

        return tables(data)

    def chart_forms(self, data: Data) -> Sequence[Form]:
        from efsdesk.rules.efs.chart_tables import forms

        return forms(data)

    def event_rules(self) -> "EventRules[Situation]":
        from efsdesk.rules.efs.turn.events import EfsEvents

        return EfsEvents()

    def referee(self) -> "Referee[Situation]":
        from efsdesk.rules.efs.outlook import REFEREE

        return REFEREE

    def phasing(self, view: Situation) -> str | None:
        part = terms.AXIS if view.phase.kind == "interdiction" else view.phase.part
        return part if part in terms.SIDES else None

    supplied = staticmethod(supplied)

    def odds(self, view: Situation, attackers: Sequence[str], target: Space, options: Collection[str]) -> Worksheet:
        return what_if(view, [view.pieces[id] for id in attackers], target, options)

    def add_unit(self, draft: Play, unit: EfsUnit) -> None:
        if faults := [fault for _, fault in misprints(draft.now, unit)]:
            raise RefusedError(Refusal(f"The counter {faults[0]}"))
        opening.add_units(draft, [unit])

    def force_move(self, draft: Play, piece: str, space: Space | None, box: str = "") -> None:
        if space is None:
            to_box(draft, piece, box)
        else:
            draft.put(replace(draft.piece(piece), trail=()).noted({MEMORY: None}))
            enter(draft, piece, [space], "forced")

    def flip(self, draft: Play, piece: str) -> None:
        found = draft.piece(piece)
        side_up = draft.now.profile(found).flip
        if terms.UNTRIED in found.marks:
            announce(draft, Engaged([piece], by_hand=True))
        elif side_up in found.marks:
            draft.unmark([piece], side_up)
        elif side_up:
            draft.mark([piece], side_up)
        else:
            super().flip(draft, piece)

    def steps(self, view: Situation, piece: str) -> int:
        return view.profile(view.pieces[piece]).steps

    def rank_of(self, view: Situation, piece: Piece) -> tuple[int, ...]:
        return picture.stack_rank(view.profile(piece))

    def picture(self, view: Situation) -> Picture:
        return picture.with_own_marks(view, super().picture(view))

    def phase_title(self, setup: EfsSetup, phase: str) -> str:
        return PHASES[phase].title if phase in PHASES else super().phase_title(setup, phase)

    def faces(self, unit: EfsUnit) -> tuple[Face, ...]:
        charts = _house_charts()
        sides = [unit, replace(unit, values=unit.back, back="")] if "?" in unit.values and unit.back else [unit]
        return tuple(face for side in sides for face in faces.printed_sides(side, profile_of(side, charts, SPECIALS)))

    def picture_order(self, unit: EfsUnit) -> Sequence[int]:
        order = list(super().picture_order(unit))
        profile = profile_of(unit, _house_charts(), SPECIALS)
        if profile.reverse and profile.flip in unit.traits:
            order[:2] = 1, 0
        return order

    def stack_rank(self, unit: EfsUnit) -> tuple[int, ...]:
        return picture.stack_rank(profile_of(unit, _house_charts(), SPECIALS))

    def marker_faces(self) -> tuple[Face, ...]:
        return (*picture.MARKER_FACES, *(face for special in SPECIALS for face in special.marker_faces))

    def table_play(self, view: Situation) -> "TablePlay":
        from efsdesk.rules.efs.show.table_play import table_play

        return table_play(view)

    def clauses(self) -> Sequence[Clause]:
        optional = (variant.clause for variant in declarations.variants(SPECIALS))
        return (*super().clauses(), *optional, *declarations.clauses(SPECIALS))

    def rule_options(self, view: Situation) -> list[RuleOption]:
        return [
            RuleOption(variant.key, variant.title, variant.id, variant.is_on(view))
            for variant in declarations.variants(SPECIALS)
        ]


RULES = Efs()


@cache
def _house_charts() -> Charts:
    return typed_charts(RULES.house_charts())
