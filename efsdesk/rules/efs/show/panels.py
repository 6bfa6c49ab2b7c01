"""What stands round the map: the turn bar, the trays and the turn track."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from efsdesk.engine.display import Status, Tray
from efsdesk.engine.position import grouped
from efsdesk.engine.show.turn_track import Entry, TurnTrack
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement.airlift import points_track
from efsdesk.rules.efs.phases import PHASES
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.base import specials
from efsdesk.rules.efs.terms import SIDES, SOVIET
from efsdesk.rules.efs.turn import weather
from efsdesk.rules.efs.turn.arrivals import scheduled
from efsdesk.rules.hexwar.show import panels as kit
from efsdesk.rules.hexwar.victory.scoring import scoring_of

_DAYS_A_TURN = 2
# Month names do not go through the locale, so that a game reads and prints the same everywhere.
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_BOXES = {
    terms.SET_UP: "To set up",
    terms.ARRIVING: "Reinforcements",
    terms.POOL: "Supply counters off the map",
    terms.READY: "Air: Ready",
    terms.MISSION: "Air: on a mission",
    terms.FLOWN: "Air: Flown",
    terms.DAMAGED: "Air: Damaged",
    terms.DESTROYED: "Air: Destroyed",
    terms.LATER: "Arriving later",
    terms.CADRE: "Cadre Box",
    terms.ELIMINATED: "Eliminated Box",
    terms.OUT: "Out of play",
}
# For each field of a `Delivery`: its short name, and its noun.
_DELIVERED = {
    "asp": ("ASP", "Attack Supply point"),
    "type_i": ("I", "type I replacement point"),
    "type_a": ("A", "type A replacement point"),
    "air": ("air", "air replacement point"),
    "air_transport": ("airlift", "air transport point"),
}


def _date_of(now: Situation, turn: int) -> str:
    first = now.setup.date
    if not first or first.year >= 9900:
        return ""
    day = first + timedelta(days=_DAYS_A_TURN * (turn - 1))
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def status(now: Situation) -> Status:
    date = _date_of(now, now.state.turn)
    scores = [scoring_of(now.scenario).standing(now)]
    if owed := now.number(terms.MANDATED):
        scores.append(f"{counted(owed, 'Mandated Attack')} owed")
    phases = tuple(phase.short for phase in PHASES.values() if phase.part == now.phase.part)
    return Status(kit.turn_of_turns(now), date, weather.described(now), phases, now.phase.short, tuple(scores))


def trays(now: Situation) -> list[Tray]:
    found = [tray for special in specials(now) for tray in special.trays(now)]
    for side in SIDES:
        found += kit.box_trays(now, side, _BOXES)
        points = [f"{now.number(f'{side}.type-i')} type I", f"{now.number(f'{side}.type-a')} type A"]
        if flights := now.number(points_track(side)):
            points.append(f"{flights} air transport")
        track = f"{now.number(f'{side}.loss-track')} of {now.charts.loss_track[side]}"
        found.append(Tray("Points", side, note=f"{', '.join(points)}. Armor and artillery losses: {track} (VIC-3)"))
    return sorted(found, key=lambda tray: tray.side == SOVIET)


def turn_track(now: Situation) -> TurnTrack:
    """WX-2, REIN-1, REIN-3, ASP-5, VIC-5."""
    chances, entries = weather.chances(now), (*_withdrawals(now), *_deliveries(now))
    return kit.turn_track(now, entries, partial(_date_of, now), lambda turn: [kit.forecast(chances[turn])])


def _withdrawals(now: Situation) -> Iterator[kit.TurnEntry]:
    called = [piece for piece in now.pieces.values() if now.unit(piece).withdraws and piece.box != terms.OUT]
    groups = grouped(called, lambda piece: (piece.side, now.unit(piece).withdraws or 0))
    for (_, turn), pieces in sorted(groups.items()):
        hexes = [piece.space for piece in pieces if piece.space is not None]
        yield turn, kit.of_units(now, "withdrawal", "−", pieces, hexes)


def _deliveries(now: Situation) -> Iterator[kit.TurnEntry]:
    for turn in kit.turns_left(now):
        for side in SIDES:
            due = scheduled(now, side, turn)._asdict()
            amounts = {words: due[what] for what, words in _DELIVERED.items() if due[what]}
            if amounts:
                brief = ", ".join(f"{count} {short}" for (short, _), count in amounts.items())
                whole = ", ".join(counted(count, noun) for (_, noun), count in amounts.items())
                name = side.capitalize()
                yield turn, Entry("delivery", f"{name}: {brief}", f"The {name} side receives {whole}", side)
