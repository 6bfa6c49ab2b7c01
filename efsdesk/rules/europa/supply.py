"""Supply lines and isolation (EU-SUP-1 to EU-SUP-6)."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import cast

from efsdesk.board import Space
from efsdesk.board.search import Found, flood
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import railways, terms
from efsdesk.rules.europa.engineers import ports
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import SIDES, UNSUPPLIED, foe

_SINCE = "unsupplied-since."
"""Followed by the player in whose initial phase the unit was first marked."""


class Net:
    """All that a side can trace to from some hexes. It is searched outward: rail, then road, then overland."""

    def __init__(self, now: Situation, side: str, ends: tuple[Space, ...]) -> None:
        self._now, self._side = now, side
        enemy = foe(side)
        self._barred = now.held(enemy) | (now.zoc(enemy).keys() - now.held(side))
        self._ends = [space for space in ends if self._open(space) and not now.at_sea(space)]
        self._by_weather: dict[str, tuple[Found[Space], Found[Space]]] = {}

    def reaches(self, space: Space) -> bool:
        return space in self._outer(space)[1].costs

    def isolated(self, space: Space) -> bool:
        return space not in self._anywhere.costs

    def route(self, space: Space) -> list[tuple[str, list[Space]]]:
        """The elements of a line, from its far end."""
        road, overland = self._outer(space)
        last = overland.path(space)
        middle = road.path(last[0])
        legs = (("rail", self._rail.path(middle[0])), ("road", middle), ("overland", last))
        return [(kind, hexes) for kind, hexes in legs if hexes[1:]]

    def _outer(self, space: Space) -> tuple[Found[Space], Found[Space]]:
        weather = self._now.weather_at(space)
        if weather not in self._by_weather:
            limits = self._now.charts.weather[weather]
            road = flood(self._rail.costs, self._by_road, limits.road)
            self._by_weather[weather] = road, flood(road.costs, self._overland, limits.overland)
        return self._by_weather[weather]

    @cached_property
    def _rail(self) -> Found[Space]:
        return flood(self._ends, self._by_rail)

    @cached_property
    def _anywhere(self) -> Found[Space]:
        return flood(self._ends, self._overland)

    def _open(self, space: Space) -> bool:
        if space in self._barred:
            return False
        return self._now.owner(space) != foe(self._side) or space in self._now.held(self._side)

    def _overland(self, space: Space) -> Iterator[Space]:
        now = self._now
        return (near for near in now.grid.neighbours(space) if self._open(near) and not now.wet(space, near))

    def _by_road(self, space: Space) -> Iterator[Space]:
        now = self._now
        for near in self._overland(space) if terms.ROAD in now.board.routes_in(space) else ():
            if terms.ROAD in now.board.routes_at(space, near) and not now.demolished(space, near):
                yield near

    def _by_rail(self, space: Space) -> Iterator[Space]:
        now, side = self._now, self._side
        for near in () if railways.unusable(now, side, space) else self._overland(space):
            joined = railways.track(now, space, near) and not now.demolished(space, near)
            if joined and not railways.unusable(now, side, near):
                yield near


def listed_sources(now: Situation, side: str) -> tuple[Space, ...]:
    return cast(Mapping[str, tuple[Space, ...]], now.setup.supply).get(side, ())


def sources(now: Situation, side: str) -> tuple[Space, ...]:
    """EU-DMG-3, EUP-2: a port is a source only while it works."""
    return tuple(space for space in listed_sources(now, side) if not ports.closed(now, space))


def net(now: Situation, side: str, ends: tuple[Space, ...] | None = None) -> Net:
    """By default from the side's supply sources."""
    return now.remember(("net", side, ends), lambda: Net(now, side, sources(now, side) if ends is None else ends))


def has_line(now: Situation, piece: Piece) -> bool:
    return piece.space is None or net(now, piece.side).reaches(piece.space)


def check(play: Play) -> None:
    """EU-SUP-4, for both sides."""
    now = play.now
    for piece in (piece for side in SIDES for piece in now.placed(side)):
        level, clean = now.unsupplied(piece), without_marks(piece)
        since = next((side for side in SIDES if _SINCE + side in piece.marks), piece.side) if level else now.player
        if has_line(now, piece):
            play.put(clean)
            if level:
                play.log(f"{now.name(piece)} is back in supply", "EU-SUP-4", space=piece.space)
        elif since == now.player and level < len(UNSUPPLIED):
            play.put(clean.marked(UNSUPPLIED[level], _SINCE + since))
            play.log(f"{now.name(piece)} has no supply line: U-{level + 1}", "EU-SUP-4", space=piece.space)


def without_marks(piece: Piece) -> Piece:
    return piece.unmarked(*UNSUPPLIED, *(_SINCE + side for side in SIDES))


def starving(now: Situation, side: str) -> Iterator[tuple[Piece, int]]:
    """EU-SUP-6: each unit that must roll, and the highest roll that removes it."""
    for piece in now.placed(side):
        space = where(piece)
        if now.unsupplied(piece) == len(UNSUPPLIED) and net(now, side).isolated(space):
            sheltered = now.major_city(space) or {"fortress", "improved-fortress"} & set(now.fortifications(space))
            yield piece, now.charts.isolation.sheltered if sheltered else now.charts.isolation.open
