"""What the two ways of lettering a map share: placing names only where they are seen, and following an edit."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from operator import itemgetter
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.board import Name, Space
from efsdesk.paint.lettering.fonts import draw_text
from efsdesk.paint.lettering.gazetteer import Entry, Gazetteer
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.pens import grown

Standing = tuple[bool, int, int, str, str]
"""Whether a name was put in place by hand, its rank, and what settles a tie."""


class Label(NamedTuple):
    """Text in the middle of a box, made smaller if it is wider than `fit`. See `draw_text` for `bend`."""

    text: str
    box: QRectF
    size: float
    bold: bool
    angle: float
    fit: float
    bend: float = 0

    @property
    def inked(self) -> QRectF:
        """The box with room for accents and the halo."""
        return grown(self.box, self.size * 0.4)


class Lettering(ABC):
    """A name gives way only to nearby names that outrank it, so any part of a map can be laid out alone."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer, self._board = gazetteer, gazetteer.board
        self._labels: dict[Name, Label | None] = {}

    def label(self, entry: Entry) -> Label | None:
        """None if the name is left out."""
        if entry.name not in self._labels:
            self._labels[entry.name] = self._place(entry)
        return self._labels[entry.name]

    def shown(self, rect: QRectF, frame: QRectF | None, unlettered: Container[Space]) -> list[tuple[Name, Label]]:
        """The labels in a rectangle, the least first. Places in `unlettered` hexes are named by something else."""
        found = []
        for entry in sorted(self._near(rect), key=self._standing):
            if entry.name.kind == "place" and entry.name.space in unlettered:
                continue
            label = self.label(entry)
            if label and label.inked.intersects(rect) and (frame is None or frame.contains(label.box)):
                found.append((entry.name, label))
        return found

    def paint(self, painter: QPainter, rect: QRectF, labels: Iterable[tuple[Name, Label]]) -> None:
        theme = self._gazetteer.theme
        for name, label in labels:
            if label.inked.intersects(rect):
                centre = label.box.center()
                draw_text(
                    painter,
                    label.text,
                    centre.x(),
                    centre.y(),
                    label.size,
                    {"place": theme.ink, "region": theme.region_name}.get(name.kind, theme.water_name),
                    bold=label.bold,
                    italic=name.kind in ("river", "water"),
                    halo="" if name.kind == "water" else theme.halo,
                    angle=label.angle,
                    fit=label.fit,
                    bend=label.bend,
                )

    def succeed(self, old: Self, edit: Edit) -> list[QRectF]:
        """Take over what an edit has left in place, and return where lettering has come or gone.

        Names are placed again from the greatest down, and a lesser one only if something near it has moved.
        """
        were = old._gazetteer.at(edit.named)
        dirty = [label.inked for label in map(old.label, were) if label]
        self._labels = dict(old._labels)
        for entry in were:
            self._labels.pop(entry.name, None)
        freed = (near for box in dirty for near in self._near(box))
        disturbed = (*self._gazetteer.at(edit.named), *self._disturbed(edit), *freed)
        waiting = {entry: self._standing(entry) for entry in disturbed}
        while waiting:
            entry, standing = max(waiting.items(), key=itemgetter(1))
            del waiting[entry]
            before = None if entry.name.space in edit.named else old.label(entry)
            after = self._labels[entry.name] = self._place(entry)
            if before != after:
                boxes = [label.inked for label in (before, after) if label]
                nearby = (near for box in boxes for near in self._near(box))
                waiting |= {near: theirs for near in nearby if (theirs := self._standing(near)) < standing}
                dirty += boxes
        return dirty

    def _taken(self, entry: Entry, others: Iterable[Entry]) -> list[QRectF]:
        """The boxes of those that outrank a name. The greatest are placed first, so that few wait for another."""
        standing = self._standing(entry)
        greater = [other for other in others if self._standing(other) > standing]
        greater.sort(key=self._standing, reverse=True)
        return [label.box for label in map(self.label, greater) if label]

    def _disturbed(self, edit: Edit) -> list[Entry]:
        """The names near which an edit has changed something, other than lettering, that they keep clear of."""
        return []

    @abstractmethod
    def _near(self, rect: QRectF) -> Iterable[Entry]:
        """Every name that could be lettered in a rectangle."""

    @abstractmethod
    def _standing(self, entry: Entry) -> Standing: ...

    @abstractmethod
    def _place(self, entry: Entry) -> Label | None: ...
