"""Zones that some units may not enter, or may not leave (ZONE-2, ZONE-3)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Zone
from efsdesk.engine.events.in_force import is_lifted
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Problem, Scenario
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import first_few, suggestion
from efsdesk.engine.zones import area_of, title_of
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.setup import HexLimit, HexUnit


class Fence(Struct, frozen=True):
    """The rim of some hexes, which can be crossed one way only."""

    hexes: frozenset[Space]
    keeps_in: bool
    why: Refusal

    def is_kept_by(self, space: Space | None) -> bool:
        return (space in self.hexes) == self.keeps_in

    def bars(self, here: Space | None, to: Space) -> bool:
        return self.is_kept_by(here) and not self.is_kept_by(to)


def in_force(now: HexPosition, limit: HexLimit) -> bool:
    return limit.turn <= now.state.turn and not is_over(now, limit)


def is_over(now: HexPosition, limit: HexLimit) -> bool:
    expired = limit.until is not None and now.state.turn > limit.until
    return expired or bool(limit.name and is_lifted(now, limit.name))


def fences(now: HexPosition, piece: Piece) -> tuple[Fence, ...]:
    return _fences_of(now, piece.id) if now.setup.limits else ()


def crossing(now: HexPosition, pieces: Iterable[Piece], path: Sequence[Space | None]) -> Refusal | None:
    """Why they may not take these steps. None stands for off the map."""
    for piece in pieces:
        for fence in fences(now, piece):
            if any(to is not None and fence.bars(here, to) for here, to in pairwise(path)):
                return fence.why
    return None


def leaving_for(now: HexPosition, pieces: Iterable[Piece], *path: Space) -> Refusal | None:
    """Why they may not go this way, each from where it is."""
    return first_of(crossing(now, [piece], (piece.space, *path)) for piece in pieces)


def outlines(now: HexPosition, pieces: Iterable[Piece]) -> tuple[Zone, ...]:
    """To show while they are picked up."""
    found = dict.fromkeys(fence for piece in pieces for fence in fences(now, piece))
    return tuple(Zone(fence.hexes, "limit", fence.why.text) for fence in found)


@cached
def _fences_of(now: HexPosition, id: str) -> tuple[Fence, ...]:
    piece = now.pieces[id]
    binding = (limit for limit in now.setup.limits if in_force(now, limit) and _binds(now, limit, piece))
    return tuple(fence for limit in binding for fence in _fences_in(now.scenario, limit))


@cached
def _fences_in(scenario: Scenario, limit: HexLimit) -> list[Fence]:
    ending = f" until after turn {limit.until}" if limit.until else ""
    found = []
    for wheres, keeps_in, verb, rule in (
        (limit.keep_out, False, "enter", "ZONE-2"),
        (limit.keep_in, True, "leave", "ZONE-3"),
    ):
        if wheres:
            titles = first_few([title_of(scenario, where) for where in wheres], 3)
            found.append(
                Fence(area_of(scenario, wheres), keeps_in, refuse(f"It may not {verb} {titles}{ending}", rule))
            )
    return found


def _binds(now: HexPosition, limit: HexLimit, piece: Piece) -> bool:
    return (
        limit.side in (None, piece.side)
        and (not limit.nation or plain_name(limit.nation) == now.nation(piece))
        and (not limit.units or not _names(now.unit(piece)).isdisjoint(map(plain_name, limit.units)))
    )


def _names(unit: HexUnit) -> set[str]:
    """Only some games have counters smaller than a division."""
    return {plain_name(name) for name in (unit.id, unit.corps, unit.formation) if name}


def problems(now: HexPosition) -> Iterator[Problem]:
    for n, limit in enumerate(now.setup.limits):
        faults = list(_unknown_names(now, limit))
        for key, message in faults:
            yield Problem("error", message, ("limits", n, key))
        if not (limit.keep_in or limit.keep_out):
            yield Problem("warning", 'the limit does nothing without "keep-in" or "keep-out"', ("limits", n))
        elif limit.turn > min(now.setup.turns, limit.until or limit.turn):
            yield Problem(
                "warning", f"the limit never holds: turn {limit.turn} is after its last", ("limits", n, "turn")
            )
        elif not faults and not any(_binds(now, limit, piece) for piece in now.pieces.values()):
            yield Problem("warning", "the limit applies to no unit", ("limits", n))


def _unknown_names(now: HexPosition, limit: HexLimit) -> Iterator[tuple[str, str]]:
    if limit.side not in (None, *now.sides):
        yield "side", f'there is no side "{limit.side}"{suggestion(str(limit.side), now.sides)}'
    nations = sorted(set(map(now.nation, now.pieces.values())) - {""})
    if limit.nation and plain_name(limit.nation) not in nations:
        yield "nation", f'no unit is of the nation "{limit.nation}"{suggestion(limit.nation, nations)}'
    known = {name for unit in now.setup.units for name in _names(unit)}
    for name in limit.units:
        if plain_name(name) not in known:
            yield "units", f'there is no unit or formation "{name}"{suggestion(name, sorted(known), listing=False)}'
