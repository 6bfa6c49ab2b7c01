"""The area game, as the engine sees it. Each answer comes from the module of that rule."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.charts.forms import Data
from efsdesk.engine.display import Chart, Condition, Counter, Face
from efsdesk.engine.journal import role_of
from efsdesk.engine.prompts import Offer, Targets
from efsdesk.engine.reference import charts_of
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Problem, Scenario, Unit
from efsdesk.engine.show.turn_track import TurnTrack
from efsdesk.engine.state import State
from efsdesk.engine.vocabulary import Setting, Vocabulary
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.area import economy, mines, opening, sequence, terms, victory
from efsdesk.rules.area.battle import fire, losses, raids, retreat, rounds
from efsdesk.rules.area.battle.what_if import what_if
from efsdesk.rules.area.movement import aircraft, homing, march, reach, transports
from efsdesk.rules.area.placing import AreaPlacing
from efsdesk.rules.area.problems import problems
from efsdesk.rules.area.setup import AreaSetup, AreaUnit
from efsdesk.rules.area.show import battles, faces, picture
from efsdesk.rules.area.situation import Facts, Situation, chart_types

if TYPE_CHECKING:
    from efsdesk.engine.events.event_rules import EventRules
    from efsdesk.engine.show.table_play import TablePlay

_TYPES = chart_types(charts_of("area"))
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_VOCABULARY = Vocabulary(
    sides=terms.SIDES,
    boxes={terms.LOST: "the units lost", terms.BOUGHT: "the new units"},
    layers={terms.OWNER: Setting("Owner's place in the turn order (0 is neutral)")},
    tracks={terms.cash_track(n): Setting(f"Cash of the {nth} power") for n, nth in enumerate(_ORDINALS, 1)},
    modes=(reach.ROUND, reach.RAID),
    templates=tuple(
        AreaUnit(id=f"{side}-{row.id}", name=f"{row.title} ({terms.SIDES[side]})", side=side, type=row.id)
        for side in ("axis", "allies")
        for row in _TYPES.values()
    ),
    areas=True,
    turn="Round",
)


class AreaGame(Ruleset[Situation, AreaUnit, AreaSetup]):
    name = "area"
    title = "Area game"
    vocabulary = _VOCABULARY
    setup_type = AreaSetup
    unit_type = AreaUnit
    placing = AreaPlacing()
    step_types = (
        *(sequence.Begin, sequence.Act, losses.Losses),
        *(march.Cross, march.Arrive, march.Seize, transports.Board, aircraft.Flak, mines.Sweep, mines.RollMines),
        *(rounds.Round, fire.Fire, fire.RemoveCasualties, rounds.PressOn, rounds.Conclude),
        *(raids.Raid, retreat.SlipAway),
    )

    begin = staticmethod(opening.begin)
    as_setup = staticmethod(opening.as_setup)
    add_unit = staticmethod(opening.add_unit)
    force_move = staticmethod(opening.force_move)
    deciding = staticmethod(sequence.deciding)
    settings = staticmethod(losses.settings)
    outcome = staticmethod(victory.outcome)
    score = staticmethod(victory.points_by_side)
    holders = staticmethod(victory.capital_holders)
    ground_and_front = staticmethod(victory.ground_and_front)
    status = staticmethod(picture.status)
    trays = staticmethod(picture.trays)
    about_piece = staticmethod(picture.about_piece)
    about_space = staticmethod(picture.about_space)
    picture = staticmethod(picture.picture)
    battles = staticmethod(battles.battles)

    def position(self, scenario: Scenario, state: State) -> Situation:
        return Situation(scenario, state)

    def conditions(self, scenario: Scenario, units: Mapping[str, Unit]) -> Sequence[Condition]:
        return victory.conditions(Facts.of(scenario).setup.victory)

    def event_rules(self) -> "EventRules[Situation]":
        from efsdesk.rules.area.events import AreaEvents

        return AreaEvents()

    def pick_up(self, view: Situation, pieces: Sequence[str], mode: str = "") -> Targets | Refusal:
        chosen = [view.pieces[id] for id in pieces]
        if not _in_phase(view):
            return Refusal("Answer the pending question first")
        if any(piece.space is None for piece in chosen):
            return economy.sites(view, chosen)
        if view.stage == terms.PLACEMENT and chosen and not mines.cannot_lay(view, chosen):
            return mines.borders(view, chosen)
        found = reach.pick_up(view, chosen, mode)
        stock = isinstance(found, Refusal) and not mines.cannot_lay(view, chosen)
        return mines.borders(view, chosen) if stock else found

    def offers(self, view: Situation, pieces: Sequence[str]) -> list[Offer]:
        chosen = view.on_map(pieces)
        if not chosen or not _in_phase(view):
            return []
        return [*homing.offers(view, chosen, "Fly home"), *mines.offers(view, chosen), *reach.offers(view, chosen)]

    def phasing(self, view: Situation) -> str | None:
        return view.power.side

    def roles(self, scenario: Scenario) -> dict[str, str]:
        return {role_of(power.side, power.id): power.title for power in Facts.of(scenario).setup.powers}

    def odds(self, view: Situation, attackers: Sequence[str], target: Space, options: Collection[str]) -> Worksheet:
        return what_if(view, attackers, target)

    def counter(self, view: Situation, piece: str) -> Counter:
        return picture.counter(view, view.pieces[piece])

    def phase_title(self, setup: AreaSetup, phase: str) -> str:
        titles = {
            f"{power.id}-{stage}": f"{power.title} {title}"
            for power in setup.powers
            for stage, title in terms.STAGES.items()
        }
        return titles.get(phase) or super().phase_title(setup, phase)

    def turn_track(self, view: Situation) -> TurnTrack:
        if not view.setup.events:
            return TurnTrack()
        from efsdesk.engine.events.showing import track_of_events

        return track_of_events(view)

    def faces(self, unit: AreaUnit) -> tuple[Face, ...]:
        row = _TYPES.get(unit.type, _TYPES["infantry"])
        colours = "power-gray" if unit.side == "axis" else "power-tan"
        return (faces.plain_face(row, colours, unit.power[:3].upper(), unit.side),)

    def table_play(self, view: Situation) -> "TablePlay":
        from efsdesk.rules.area.show.table_play import table_play

        return table_play(view)

    def problems(self, scenario: Scenario) -> list[Problem]:
        return [*problems(scenario), *super().problems(scenario)]

    def house_charts(self) -> Data:
        return charts_of(self.name)

    def charts(self, data: Data) -> list[Chart]:
        from efsdesk.rules.area.show.table_play import unit_chart

        return [unit_chart(chart_types(data).values())]


def _in_phase(view: Situation) -> bool:
    return bool(view.state.steps) and isinstance(view.state.steps[-1], sequence.Act)


RULES = AreaGame()
