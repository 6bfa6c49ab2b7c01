"""Victory conditions that are impossible, idle or contradictory."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from efsdesk.engine.record_shapes import Where
from efsdesk.engine.scenario import Place, Problem
from efsdesk.engine.wording import counted, suggestion
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory.review import is_met
from efsdesk.rules.hexwar.victory.stakes import ground_of
from efsdesk.rules.hexwar.victory_terms import Dated, HexVictory, Level, SuddenDeath, UnitPoints, Worth


def of_victory(now: HexPosition) -> Iterator[Problem]:
    victory = now.setup.victory
    lists: dict[str, Sequence[Worth | UnitPoints | SuddenDeath | Level]] = {
        "places": victory.places,
        "zones": victory.zones,
        "exits": victory.exits,
        "losses": victory.losses,
        "sudden-death": victory.sudden_death,
        "levels": victory.levels,
    }
    strangers = [
        _error(f'there is no side "{row.side}"; use {" or ".join(now.sides)}', ("victory", key, n, "side"))
        for key, rows in lists.items()
        for n, row in enumerate(rows)
        if row.side not in (None, *now.sides)
    ]
    if strangers:
        yield from strangers
        return
    for key, rows in lists.items():
        for n, row in enumerate(rows):
            if isinstance(row, Dated):
                yield from _of_dates(now, row, ("victory", key, n))
            if isinstance(row, Worth):
                yield from _of_worth(now, row, ("victory", key, n))
    for n, zone in enumerate(victory.zones):
        yield from _of_ground(now, zone.zone, zone.need, ("victory", "zones", n), "zone")
    for n, way in enumerate(victory.exits):
        place: Place = ("victory", "exits", n)
        yield from _of_ground(now, way.at, None, place, "at")
        yield from _of_types(now, way, way.side, place)
    for n, loss in enumerate(victory.losses):
        yield from _of_types(now, loss, now.foe(loss.side), ("victory", "losses", n))
        if not loss.price(1, 1):
            yield _warning("these losses score nothing; give each-unit or each-step", ("victory", "losses", n))
    for n, terms in enumerate(victory.sudden_death):
        yield from _of_sudden_death(now, terms, ("victory", "sudden-death", n))
    yield from _of_levels(now, victory)


def _of_dates(now: HexPosition, terms: Dated, place: Place) -> Iterator[Problem]:
    if terms.until is not None and terms.until < terms.turn:
        yield _error(f"it ends on turn {terms.until}, before it begins on turn {terms.turn}", (*place, "until"))
    elif terms.turn > now.setup.turns:
        yield _warning(f"it begins on turn {terms.turn}, after the last turn, {now.setup.turns}", (*place, "turn"))
    elif terms.until is not None and terms.until < now.state.turn:
        yield _warning(f"it ends on turn {terms.until}, before the game begins", (*place, "until"))


def _of_worth(now: HexPosition, terms: Worth, place: Place) -> Iterator[Problem]:
    if terms.until is not None and not terms.each_turn:
        yield _warning("until does nothing without each-turn", (*place, "until"))
    if terms.turn > 1 and not (terms.each_turn or terms.capture):
        yield _warning("turn does nothing without each-turn or capture", (*place, "turn"))


def _of_ground(
    now: HexPosition, wheres: tuple[Where, ...], need: int | None, place: Place, key: str
) -> Iterator[Problem]:
    """An unknown name is reported with the zones."""
    hexes = ground_of(now.scenario, wheres, need).hexes
    if not wheres:
        yield _error("it names no zone, place or hex", (*place, key))
    elif not hexes and spaces_of(now.scenario, wheres):
        yield _error("it is all at sea, where no unit can stand", (*place, key))
    elif need and 0 < len(hexes) < need:
        yield _error(f"it needs {counted(need, 'hex')}, but has only {len(hexes)} on land", (*place, "need"))


def _of_types(now: HexPosition, terms: UnitPoints, side: str, place: Place) -> Iterator[Problem]:
    fielded = {now.unit(piece).type for piece in now.pieces.values() if piece.side == side}
    for kind in terms.types:
        if now.pieces and kind not in fielded:
            yield _warning(f'the {side} side has no "{kind}" unit{suggestion(kind, fielded)}', (*place, "types"))


def _of_sudden_death(now: HexPosition, terms: SuddenDeath, place: Place) -> Iterator[Problem]:
    side, enemy = terms.side, now.foe(terms.side)
    if not (terms.holds or terms.exits or terms.destroys or terms.units or terms.lead is not None):
        yield _error("it has no condition; give holds, exits, destroys, units or lead", place)
        return
    if terms.holds:
        yield from _of_ground(now, terms.holds, terms.need, place, "holds")
    ways = [way for way in now.setup.victory.exits if way.side == side and way.turn <= (terms.until or way.turn)]
    ours = [piece for piece in now.pieces.values() if piece.side == side and now.fights(piece)]
    able = sum(any(way.covers(now.unit(piece).type) for way in ways) for piece in ours)
    if terms.exits > able:
        cause = f"only {able} can" if ways else f"the {side} side has no exit that is open in time"
        yield _warning(f"it needs {counted(terms.exits, 'unit')} to exit, but {cause}", (*place, "exits"))
    theirs = [id for id, piece in now.pieces.items() if piece.side == enemy]
    if terms.destroys > len(theirs):
        message = f"it needs {counted(terms.destroys, 'unit')} destroyed, but the {enemy} side has {len(theirs)}"
        yield _warning(message, (*place, "destroys"))
    for id in terms.units:
        if id not in theirs:
            yield _error(f'the {enemy} side has no unit "{id}"{suggestion(id, theirs)}', (*place, "units"))
    if not terms.end_of_turn and terms.in_force(now.state.turn) and is_met(now, terms):
        yield _error("it is met in the set-up, so the game would end before it began; give it a later turn", place)


def _of_levels(now: HexPosition, victory: HexVictory) -> Iterator[Problem]:
    if victory.levels and victory.threshold is not None:
        yield _error("give a threshold or levels, not both", ("victory", "threshold"))
    favour = {now.sides[0]: 1, None: 0, now.sides[1]: -1}
    ranked = sorted(enumerate(victory.levels), key=lambda row: (row[1].at_least is None, -(row[1].at_least or 0)))
    for (above, higher), (n, lower) in pairwise(ranked):
        if higher.at_least == lower.at_least:
            start = "has no at-least" if lower.at_least is None else f"begins at {lower.at_least}"
            yield _error(f"level {above + 1} also {start}", ("victory", "levels", n))
        elif favour[lower.side] > favour[higher.side]:
            message = f"it is better for the {now.sides[0]} side than level {above + 1}, which takes a greater lead"
            yield _error(message, ("victory", "levels", n))
    if ranked and not any(level.side == now.sides[0] for level in victory.levels):
        yield _warning(f"no level lets the {now.sides[0]} side win", ("victory", "levels"))


def _error(message: str, place: Place) -> Problem:
    return Problem("error", message, place)


def _warning(message: str, place: Place) -> Problem:
    return Problem("warning", message, place)
