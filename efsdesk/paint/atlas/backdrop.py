"""The terrain under an atlas's map, paled so that the story stands out from it."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from efsdesk.board import HEX_SIZE
from efsdesk.paint.devices import SharingEngine, is_raster
from efsdesk.paint.map.areas import AreaPainter
from efsdesk.paint.map.edits import Edit
from efsdesk.paint.map.terrain import MapPainter
from efsdesk.paint.pages.parts import Surface
from efsdesk.paint.pages.scene import FULL_DETAIL, Scene
from efsdesk.paint.pens import colour, grown, saved, scale_of

VEIL, _AREA_VEIL = "#ffffff70", "#ffffff50"
# Of the picture that the pages of a PDF share: 240 to the inch.
_PIXELS_PER_MM, _MOST_PIXELS = 9.45, 7e6
# The largest hex size, in millimetres, that has no trees, and the detail that it has instead.
_PLAIN_HEX, _PLAIN = 3.5, 0.13


def paint_backdrop(surface: Surface, scene: Scene, mm: float) -> None:
    """The surface is in map units, of which `mm` make a millimetre."""
    painter, terrain, hex_size = surface.painter, scene.map_painter, HEX_SIZE / mm
    if isinstance(terrain, AreaPainter):
        terrain.hold(scene.snapshot.picture.holdings)
    detail = hex_size / FULL_DETAIL if hex_size > _PLAIN_HEX else _PLAIN
    terrain.paint(painter, surface.rect, numbers=False, names=False, detail=detail, pulse=surface.pulse)
    painter.fillRect(surface.rect, colour(_AREA_VEIL if scene.on_areas else VEIL))


class SharedBackdrop:
    """For a series of maps of one area. The terrain is drawn once, into a picture that a PDF also stores once."""

    def __init__(self, first: Scene) -> None:
        self._first, self._image = first, QImage()

    def paint(self, surface: Surface, scene: Scene, mm: float) -> None:
        painter, area = surface.painter, scene.area
        most = math.sqrt(_MOST_PIXELS / area.width() / area.height())
        scale = scale_of(painter) * painter.device().devicePixelRatioF()
        scale = scale if is_raster(painter) else min(most, _PIXELS_PER_MM / mm)
        # An area's colour is its holder's, and each SVG is a file of its own.
        if scene.on_areas or scale > most or isinstance(painter.paintEngine(), SharingEngine):
            paint_backdrop(surface, scene, mm)
            return
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self._drawn(surface, scale, mm))
        for changed in self._changes(scene):
            with saved(painter):
                painter.setClipRect(changed, Qt.ClipOperation.IntersectClip)
                paint_backdrop(surface._replace(rect=grown(changed, 2) & surface.rect), scene, mm)

    def _drawn(self, surface: Surface, scale: float, mm: float) -> QImage:
        area = self._first.area
        size = (area.size() * scale).toSize().expandedTo(QSize(1, 1))
        if self._image.size() != size:
            image = QImage(size, QImage.Format.Format_RGB32)
            image.fill(colour("#ffffff"))
            with QPainter(image) as painter:
                painter.scale(size.width() / area.width(), size.height() / area.height())
                painter.translate(-area.topLeft())
                paint_backdrop(Surface(painter, grown(area, 2 / scale), surface.pulse), self._first, mm)
            self._image = image
        return self._image

    def _changes(self, scene: Scene) -> list[QRectF]:
        """Where play has changed the printed map."""
        if scene.board is self._first.board or not isinstance(scene.map_painter, MapPainter):
            return []
        return list(filter(scene.area.intersects, Edit(self._first.board, scene.board, scene.theme).dirty()))
