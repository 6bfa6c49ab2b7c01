"""What stands round the map: the turn bar, the trays and the turn track."""

from collections.abc import Iterator
from functools import partial

from efsdesk.engine.display import Status, Tray
from efsdesk.engine.show.turn_track import Entry, Forecast, TurnTrack
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import railways, resources
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import PHASES, SIDES
from efsdesk.rules.europa.turn import calendar
from efsdesk.rules.hexwar.show import panels as kit
from efsdesk.rules.hexwar.turn.deployment import SettingUp
from efsdesk.rules.hexwar.victory.scoring import scoring_of


def status(now: Situation) -> Status:
    turn, date = kit.turn_of_turns(now), calendar.turn_name(now, now.state.turn)
    scores = (scoring_of(now.scenario).standing(now),)
    if not now.phase:
        before = "Set-up" if now.state.steps and isinstance(now.state.steps[-1], SettingUp) else "Options"
        return Status(turn, date, "", (before,), before, scores)
    titles = {phase: f"{now.player.capitalize()} {phase}" for phase in PHASES}
    return Status(turn, date, calendar.described(now), tuple(titles.values()), titles[now.phase], scores)


def trays(now: Situation) -> list[Tray]:
    found: list[Tray] = []
    for side in SIDES:
        found += kit.box_trays(now, side, when=lambda turns: ", ".join(calendar.turn_name(now, turn) for turn in turns))
        stock = resources.points(sum(resources.stocks(now, side).values()))
        rail = f"{figure(railways.capacity_left(now, side))} of {railways.capacity(now, side)} REs of rail capacity"
        gauges = " and ".join(railways.gauges(now, side))
        found.append(Tray("Stores", side, note=f"{stock}. {rail}, on {gauges} gauge (EU-RAI-1)"))
    return found


def turn_track(now: Situation) -> TurnTrack:
    """EU-WEA-1, EU-SEQ-3, EU-SEQ-5."""
    return kit.turn_track(now, _deliveries(now), partial(calendar.turn_name, now), partial(_weather, now))


def _weather(now: Situation, turn: int) -> list[Forecast]:
    """A zone is listed only where it differs from the main one."""
    main = calendar.chances(now, None, turn)
    zones = {zone.name: calendar.chances(now, zone, turn) for zone in now.weather_zones}
    return [kit.forecast(main), *(kit.forecast(chances, name) for name, chances in zones.items() if chances != main)]


def _deliveries(now: Situation) -> Iterator[kit.TurnEntry]:
    for delivery in now.setup.schedule:
        side, space = delivery.side.capitalize(), delivery.hex
        title = f"{side}: {delivery.points} RP, {now.board.place_name(space) or now.board.label(space)}"
        text = f"The {side} side receives {resources.points(delivery.points)} in {now.board.title(space)}"
        for turn in kit.turns_left(now):
            if delivery.due(delivery.side, turn):
                yield turn, Entry("delivery", title, text, delivery.side, spaces=(space,))
