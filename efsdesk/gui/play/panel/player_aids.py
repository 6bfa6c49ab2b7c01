"""The scenario's player aids, such as a module's charts, beside the map."""

from collections.abc import Callable
from html import escape
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QTextBrowser, QWidget

from efsdesk.engine.own_things import OwnSetup
from efsdesk.formats import FileError
from efsdesk.formats.own.counter_pictures import read_counter_picture
from efsdesk.gui.fields import Choice
from efsdesk.gui.widgets import button, column, grow, row

_STEP, _MOST_ZOOM, _DRAWING_SIDE = 1.3, 4, 2400


class _Picture(QGraphicsView):
    """It fits the width until it is zoomed. The wheel zooms and dragging pans, as on the map."""

    def __init__(self) -> None:
        super().__init__()
        # A view would swallow a dropped file, which is the window's to open.
        self.setAcceptDrops(False)
        self.setScene(QGraphicsScene(self))
        self.item = self.scene().addPixmap(QPixmap())
        self.item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAccessibleName("The chart")
        self._whole, self._times = QPixmap(), 1.0

    def show_picture(self, picture: QPixmap) -> None:
        self._whole, self._times = picture, 1
        self.setSceneRect(picture.rect())
        self.zoom(1)
        self.verticalScrollBar().setValue(0)

    def zoom(self, factor: float) -> None:
        if self._whole.isNull():
            return
        fitting = min(1.5, (self.viewport().width() - 2) / self._whole.width())
        self._times = max(1, min(self._times * factor, _MOST_ZOOM / max(fitting, 0.01)))
        scale = fitting * self._times
        # Qt's smoothing loses thin lines when it shrinks a picture by more than half.
        wide = max(1, round(self._whole.width() * min(1, scale * self.devicePixelRatioF())))
        self.item.setPixmap(self._whole.scaledToWidth(wide, Qt.TransformationMode.SmoothTransformation))
        self.item.setScale(self._whole.width() / wide)
        change = scale / self.transform().m11()
        self.scale(change, change)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_STEP ** (event.angleDelta().y() / 120))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom(1)


class PlayerAids(QWidget):
    def __init__(self, setup: OwnSetup, close: Callable[[], None]) -> None:
        super().__init__()
        self._aids, self._files = setup.player_aids, setup.picture_files
        self.titles = Choice({number: aid.title for number, aid in enumerate(self._aids)}, name="Chart")
        self.picture, self.text = _Picture(), QTextBrowser(openLinks=False)
        self.titles.currentIndexChanged.connect(self._show)
        self._zooms = [
            button("Smaller", lambda: self.picture.zoom(1 / _STEP), "quiet", "repeatedly"),
            button("Larger", lambda: self.picture.zoom(_STEP), "quiet", "repeatedly"),
        ]
        top = row(grow(self.titles), *self._zooms, button("Close", close, "quiet"), spacing=2, margin=4)
        self.setLayout(column(top, self.picture, self.text, spacing=0))
        self._show()

    def _show(self) -> None:
        aid, picture = self._aids[self.titles.currentIndex()], QPixmap()
        text = aid.text
        try:
            if aid.picture in self._files:
                picture.loadFromData(read_counter_picture(Path(self._files[aid.picture]), _DRAWING_SIDE))
        except FileError as error:
            text = f"{error}\n{text}"
        self.text.setHtml(_as_html(text))
        self.text.setVisible(bool(text) or picture.isNull())
        for part in (self.picture, *self._zooms):
            part.setVisible(not picture.isNull())
        self.picture.show_picture(picture)


def _as_html(text: str) -> str:
    parts = []
    for is_table, lines in groupby(map(escape, text.splitlines()), lambda line: "\t" in line):
        if is_table:
            rows = "".join("<tr><td>{}</td></tr>".format(line.replace("\t", "</td><td>")) for line in lines)
            parts.append(f'<table border="1" cellpadding="3" style="border-collapse: collapse">{rows}</table>')
        else:
            parts += (f"<p>{line}</p>" for line in lines)
    return "".join(parts)
