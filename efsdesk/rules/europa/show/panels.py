"""The turn bar and the trays."""

from efsdesk.engine.display import Status, Tray
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import railways, resources, terms, victory
from efsdesk.rules.europa.show.faces import counter
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import PHASES, SIDES
from efsdesk.rules.europa.turn import calendar

_BOXES = {terms.ARRIVING: "Reinforcements", terms.LATER: "Arriving later", terms.ELIMINATED: "Eliminated"}


def status(now: Situation) -> Status:
    turn = now.state.turn
    phases = tuple(f"{now.player.capitalize()} {phase}" for phase in PHASES) if now.phase else ("Options",)
    return Status(
        f"Turn {turn} of {max(turn, now.setup.turns)}",
        calendar.turn_name(now, turn),
        calendar.described(now) if now.phase else "",
        phases,
        phases[PHASES.index(now.phase)] if now.phase else phases[0],
        (", ".join(f"{side.capitalize()} {victory.total(now, side)} VP" for side in SIDES),),
    )


def trays(now: Situation) -> list[Tray]:
    found = []
    for side in SIDES:
        for box, title in _BOXES.items():
            if pieces := now.boxed(box, side):
                turns = sorted({now.unit(piece).arrives or 1 for piece in pieces}) if box == terms.LATER else []
                note = ", ".join(calendar.turn_name(now, turn) for turn in turns)
                found.append(Tray(title, side, tuple(counter(now, piece) for piece in pieces), note))
        stock = resources.points(sum(resources.stocks(now, side).values()))
        rail = f"{figure(railways.capacity_left(now, side))} of {railways.capacity(now, side)} REs of rail capacity"
        gauges = " and ".join(railways.gauges(now, side))
        found.append(Tray("Stores", side, note=f"{stock}. {rail}, on {gauges} gauge (EU-RAI-1)"))
    return found
