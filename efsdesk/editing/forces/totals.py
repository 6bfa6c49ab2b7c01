"""What each side has on each turn, if nothing is lost."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from efsdesk.editing import roster
from efsdesk.editing.design import Design
from efsdesk.editing.outline import outline_of
from efsdesk.engine.events.groups import Groups
from efsdesk.engine.events.records import When, effects
from efsdesk.engine.scenario import Unit


class Force(NamedTuple):
    """`untried` counts the counters whose strengths are hidden, and so are in neither sum."""

    counters: int = 0
    steps: int = 0
    attack: int = 0
    defense: int = 0
    untried: int = 0


class Muster(NamedTuple):
    turn: int
    present: Force
    arriving: Force
    leaving: Force


def totals(design: Design, side: str) -> list[Muster]:
    """For each turn of the game. A unit that starts in a box, or waits for an event with no fixed turn, is left out."""
    brought, recalled = _turns_of_events(design, "arrive"), _turns_of_events(design, "withdraw")
    first = getattr(getattr(design.setup, "start", None), "turn", 1)
    at_start: list[Force] = []
    coming: defaultdict[int, list[Force]] = defaultdict(list)
    going: defaultdict[int, list[Force]] = defaultdict(list)
    for unit in design.units:
        if unit.side != side or getattr(unit, "box", None):
            continue
        force, arrives = _force(design, unit), unit.arrives or brought.get(unit.id)
        if arrives is None and unit.id in brought and unit.hex is None:
            continue
        (coming[max(arrives, first)] if arrives else at_start).append(force)
        if withdraws := getattr(unit, "withdraws", None) or recalled.get(unit.id):
            going[max(withdraws, arrives or first, first)].append(force)
    present, found = _sum(at_start), []
    for turn in range(first, max(first, design.setup.turns or 1) + 1):
        arriving, leaving = _sum(coming[turn]), _sum(going[turn])
        present = Force(*(had + come - gone for had, come, gone in zip(present, arriving, leaving, strict=True)))
        found.append(Muster(turn, present, arriving, leaving))
    return found


def _turns_of_events(design: Design, effect: str) -> dict[str, int | None]:
    """For each unit that an event does this to: the turn, or None if it hangs on more than the calendar."""
    groups = Groups(design.units)
    found: dict[str, int | None] = {}
    for event in design.setup.events:
        dated = event.when == When(turn=event.when.turn, phase=event.when.phase)
        for _, then in effects(event.then):
            for id in groups.ids(getattr(then, effect)):
                found[id] = found.get(id) or (event.when.turn if dated and then in event.then else None)
    return found


def _force(design: Design, unit: Unit) -> Force:
    """Aircraft and other counters without strengths on the ground count only as counters."""
    faces = roster.faces(design.rules, unit)
    levels = [faces[0], *(face for face in faces[1:] if face.reduced)]
    levels = levels[min(getattr(unit, "losses", 0), len(levels) - 1) :]
    figures = [figure.text for figure in levels[0].figures]
    if len(figures) < 2 or not outline_of(design.rules).unit["hex"].applies(unit):
        return Force(1)
    # With only two figures, the first serves for both attack and defense.
    strengths = figures[0], figures[1 if len(figures) > 2 else 0]
    attack, defense = (int(text) if text.isdecimal() else 0 for text in strengths)
    return Force(1, len(levels), attack, defense, int("?" in strengths))


def _sum(forces: Iterable[Force]) -> Force:
    return Force(*map(sum, zip(*forces, strict=True)))
