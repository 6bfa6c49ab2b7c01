"""From far away, where lettering in map units would be too small: the chief names, at a steady size."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from efsdesk.board import Name
from efsdesk.paint.lettering.fonts import text_width
from efsdesk.paint.lettering.gazetteer import WATER, Entry, Gazetteer
from efsdesk.paint.lettering.placing import Label, Lettering, Standing
from efsdesk.paint.pens import grown

FAR_SCALE = 0.32
"""Pixels to a map unit below which landmarks take the place of the map's own lettering."""

# By rank: the size of a name in pixels, and the least scale at which it is shown.
_RANKS = {WATER: (12.0, 0.015), 0: (9.0, 0.2), 1: (9.0, 0.13), 2: (10.5, 0.05), 3: (12.0, 0.008)}
# In pixels, how far a name may reach from its town across, and up or down.
_WIDEST, _HIGHEST = 180, 22
# In map units, the room left for the town.
_CLEAR = 30


class Landmarks(Lettering):
    """For one scale. Greater places are lettered first, and a name that would touch another is left out."""

    def __init__(self, gazetteer: Gazetteer, scale: float) -> None:
        super().__init__(gazetteer)
        self.scale = scale
        self._ranks = [rank for rank, (_, least_scale) in _RANKS.items() if scale >= least_scale]
        self._choices: dict[Name, tuple[QRectF, list[Label]]] = {}

    def _near(self, rect: QRectF) -> Iterator[Entry]:
        across, down = (_WIDEST + 12) / self.scale, _CLEAR + _HIGHEST / self.scale
        for entry in self._gazetteer.centred_in(rect.adjusted(-across, -down, across, down), self._ranks):
            if self._choices_of(entry)[0].intersects(rect):
                yield entry

    def _standing(self, entry: Entry) -> Standing:
        return False, entry.rank, entry.lot, entry.name.text, entry.name.kind

    def _place(self, entry: Entry) -> Label | None:
        if entry.rank not in self._ranks:
            return None
        room, choices = self._choices_of(entry)
        taken = self._taken(entry, self._near(room))
        return next((label for label in choices if not any(map(label.box.intersects, taken))), None)

    def _choices_of(self, entry: Entry) -> tuple[QRectF, list[Label]]:
        """Below its town or above it, if that is on the map; and a box that holds both."""
        name, rank = entry.name, entry.rank
        if name not in self._choices:
            (x, y), (map_width, map_height) = entry.centre, self._board.geometry.size
            size, widest = _RANKS[rank][0] / self.scale, _WIDEST / self.scale
            width = min(text_width(name.text, size, rank >= 2, rank == WATER), widest) + size / 2
            left, drop = max(0, min(x - width / 2, map_width - width)), 0 if rank == WATER else _CLEAR + size * 0.6
            below, above = (QRectF(left, middle - size * 0.7, width, size * 1.4) for middle in (y + drop, y - drop))
            on_map = [box for box in (below, above) if box.top() > 0 and box.bottom() < map_height]
            labels = [Label(name.text, box, size, rank >= 2, 0, widest) for box in on_map]
            self._choices[name] = grown(below | above, size * 0.4), labels
        return self._choices[name]
