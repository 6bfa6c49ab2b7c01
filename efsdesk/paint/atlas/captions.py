"""The lettering of a hex map. What comes first has the best place, and what comes last may find none."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QRectF

from efsdesk.board import HEX_SIZE, Board, Name, Point, Space
from efsdesk.board.drawings import Drawing
from efsdesk.engine.journal import MapNote
from efsdesk.engine.show.situation_map import MapObjective, MapPocket
from efsdesk.engine.wording import counted
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.marks import HALO, LEAST_TEXT, Words, leader, paint_town
from efsdesk.paint.atlas.room import TAKEN, Room, boxes_along
from efsdesk.paint.lettering.fonts import wrapped
from efsdesk.paint.lettering.gazetteer import Entry, Gazetteer
from efsdesk.paint.lettering.river_names import bank_near
from efsdesk.paint.map_notes import inks_of, words_box
from efsdesk.paint.pens import box_round, middle_of, sides, square, stepped, way_of
from efsdesk.paint.situation.plates import Plate, Wording
from efsdesk.paint.theme import Theme

# In millimetres. By the rank of a place: its name and its dot.
_NAMES, _DOTS = (LEAST_TEXT, 2.3, 2.8, 3.2), (0.95, 1.1, 1.7, 2.0)
_BADGE, _NOTE, _NOTE_WIDTH, _NUMBERS_APART = 2.95, 2.5, 38.0, 45.0
_OTHER_NAMES = {"river": 2.5, "water": 3.2, "region": 3.0}
# A lesser name needs this much clear paper round its town, or a small scale would be black with villages.
_ELBOW_ROOM = (12.0, 10.0)
_NUMBERED_HEX, _DEAR = 14.0, 60.0
# In map units, by the rank of a place.
_HOUSES = (0, 30, 44, 44)


class Captions:
    """`under` goes beneath the units, and `over` above everything."""

    def __init__(self, board: Board, theme: Theme, room: Room, things: Sequence[QRectF] = ()) -> None:
        """`things` are the units' boxes, beside which the name of a town under one must go."""
        self._board, self._theme, self._room, self._things = board, theme, room, things
        self._gazetteer, self._centre = Gazetteer(board, theme), board.geometry.centre
        self._named: list[Space] = []
        # Lettering grows a little with the map.
        self._mm = room.mm * max(1, min(1.3, (HEX_SIZE / room.mm / 8) ** 0.35))
        self.under: list[Mark] = []
        self.over: list[Mark] = []

    def objectives(self, prizes: Iterable[MapObjective]) -> None:
        """Each name is followed by its points, in the colour and shape of its holder."""
        height = _BADGE * self._room.mm
        for prize in sorted(prizes, key=lambda prize: (prize.side is None, -prize.points)):
            # A place may be worth points under several terms.
            text = "" if prize.space in self._named else prize.name
            rank = max((entry.rank for entry in self._gazetteer.at([prize.space])), default=0)
            words = Words((text,), max(2.6, _NAMES[max(rank, 0)]) * self._mm, self._theme.ink, bold=True)
            wording = Wording("", prize.side, str(prize.points), prize.withheld)
            (name, high), badge = words.extent if text else (0, 0), wording.width(height)
            size = name + badge + 0.6 * self._room.mm, max(high, height * 1.2)
            if box := self._beside_town(prize.space, max(rank, 1), size, 25, TAKEN / 10):
                self.over.append(partial(words.paint, QRectF(box.left(), box.top(), name, box.height())))
                left = box.right() - badge - 0.3 * self._room.mm
                self.over.append(Plate(wording, (left, box.center().y() - height / 2, badge, height)).draw)

    def pockets(self, pockets: Iterable[MapPocket]) -> None:
        for pocket in sorted(pockets, key=lambda pocket: -pocket.units):
            if pocket.units < (2 if 5 * self._room.mm < HEX_SIZE else 3):
                break
            ink, centres = self._theme.side(pocket.side).ink, [self._centre(space) for space in sorted(pocket.spaces)]
            lines = "Pocket" if pocket.sealed else "Cut off", counted(pocket.units, "unit")
            words = Words(lines, LEAST_TEXT * self._room.mm, ink, bold=True, edge=True)
            thing = square(min(centres, key=partial(math.dist, middle_of(box_round(centres)))), HEX_SIZE / 2)
            if box := self._room.best(self._room.around(thing, words.extent, 12)):
                self._keep(words, box, thing)

    def notes(self, drawings: Iterable[Drawing]) -> None:
        """A player's words are on a plate, and those of the map are on the ground."""
        size, inks = _NOTE * self._room.mm, inks_of(self._theme)
        for note in drawings:
            point = middle_of(words_box(note))
            lines = tuple(wrapped(note.text, size, _NOTE_WIDTH * self._room.mm, True))
            if lines and self._room.area.contains(*point):
                words = Words(lines, size, inks[note.ink], bold=True, edge=isinstance(note, MapNote))
                if box := self._room.best(self._room.over(point, words.extent, 60, 2), 2000):
                    self._keep(words, box, square(point, 1))

    def places(self, ranks: range) -> None:
        found = self._gazetteer.centred_in(self._room.area, ranks)
        for entry in sorted(found, key=lambda entry: (-entry.rank, entry.name.space)):
            name, rank, centre = entry.name, entry.rank, entry.centre
            apart = _ELBOW_ROOM[rank] * self._room.mm if rank < 2 and 5 * self._room.mm > HEX_SIZE else 1
            if any(math.dist(centre, self._centre(other)) < apart for other in self._named):
                continue
            words = Words((name.text,), _NAMES[rank] * self._mm, self._theme.ink, bold=rank >= 2)
            reach, limit = (6, _DEAR) if rank >= 2 else (1, 7)
            if box := self._beside_town(name.space, rank, words.extent, reach, limit):
                self.over.append(partial(words.paint, box))

    def rivers_and_regions(self) -> None:
        """A river that is named often is named again only some way on."""
        done, reach = list[Entry](), 55 * self._room.mm
        for entry in self._gazetteer.anchored_in(self._room.area):
            namesakes = (other for other in done if other.name.text == entry.name.text)
            again = any(math.dist(other.anchor, entry.anchor) < reach for other in namesakes)
            if entry.name.kind != "place" and not again and self._along(entry.name, entry.anchor):
                done.append(entry)

    def hex_numbers(self) -> None:
        """Large hexes all have theirs. Of small ones, enough have to count from."""
        grid, room = self._board.grid, self._room
        large = _NUMBERED_HEX * room.mm <= HEX_SIZE
        step = 1 if large else 5 * math.ceil(_NUMBERS_APART * room.mm / HEX_SIZE / 5.5)
        columns, rows = grid.span(*sides(room.area))
        for space in (grid.at(c, r) for c in columns for r in rows if not (c + 1) % step and not (r + 1) % step):
            if space is not None:
                words = Words((grid.label(space),), LEAST_TEXT * room.mm, f"{self._theme.ink[:7]}80", halo="")
                x, y = self._centre(space)
                if box := room.best(room.over((x, y - (36 if large else 0)), words.extent, 0), 1):
                    self.under.append(partial(words.paint, box))

    def _along(self, name: Name, anchor: Point) -> bool:
        theme, room, region = self._theme, self._room, name.kind == "region"
        words = Words(
            (name.text.upper() if region else name.text,),
            _OTHER_NAMES[name.kind] * self._mm,
            theme.region_name if region else theme.water_name,
            italic=not region,
            halo="" if name.kind == "water" else HALO,
        )
        width, height = words.extent
        half = max(0, width - height) / 2
        for middle, angle in self._places_for(name, anchor, width, words.size):
            way = way_of(angle)
            boxes = list(boxes_along([stepped(middle, way, -half), stepped(middle, way, half)], height))
            if sum(map(room.cost, boxes)) < 15:
                for box in boxes:
                    room.take(box)
                self.over.append(partial(words._replace(angle=angle).paint, square(middle, 1)))
                return True
        return False

    def _places_for(self, name: Name, anchor: Point, width: float, size: float) -> Iterator[tuple[Point, float]]:
        """A river's name lies along its bank. Any name may slide a little."""
        bank = bank_near(self._board, self._theme, anchor, name.angle, width, size) if name.kind == "river" else None
        middle, angle = (bank.middle, bank.angle) if bank else (anchor, name.angle)
        way = way_of(angle)
        for ahead, aside in product((0, 3, -3, 6, -6), (0, -1, 1, -3, 3)):
            yield stepped(middle, way, ahead * self._room.mm, aside * self._room.mm), angle

    def _beside_town(self, space: Space, rank: int, size: Point, reach: float, limit: float) -> QRectF | None:
        """Room for a name. The town gets its dot, unless it is under a unit."""
        dot = square(self._centre(space), _DOTS[rank] * self._mm)
        unit = next((thing for thing in self._things if thing.contains(dot.center())), None)
        # On large hexes the houses reach well beyond the dot.
        town = dot | square(self._centre(space), _HOUSES[rank])
        if not (box := self._room.best(self._room.around(unit or town, size, reach), limit)):
            return None
        self._named.append(space)
        self._room.take(box)
        self._room.take(dot)
        self.under += [*leader(box, unit or town, self._theme.ink, self._room.mm), partial(paint_town, dot, rank)]
        return box

    def _keep(self, words: Words, box: QRectF, thing: QRectF) -> None:
        self._room.take(box)
        self.under += leader(box, thing, words.ink, self._room.mm)
        self.over.append(partial(words.paint, box))
