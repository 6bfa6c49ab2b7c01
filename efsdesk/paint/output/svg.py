"""A paint device that writes SVG as it goes, and defines anything repeated only once.

Qt's own generator keeps the whole file in memory and spells out every tree: a gigabyte for a large map.
"""

import base64
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import TextIO
from xml.sax.saxutils import escape

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPolygonF,
    QTextItem,
    QTransform,
)

from efsdesk.paint.devices import SharingEngine
from efsdesk.paint.lettering.fonts import FAMILY, printable
from efsdesk.paint.pages.page import Page
from efsdesk.paint.pens import Pulse, colour, encoded, saved

_UNITS_PER_MM = 10
_LETTERS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
    QPainterPath.ElementType.CurveToDataElement: " ",
}
_FLUSH_AT = 2000
_BAND_PIXELS = 2_000_000


def write_svg(page: Page, title: str, path: Path, pulse: Pulse) -> None:
    width, height = page.width * _UNITS_PER_MM, page.height * _UNITS_PER_MM
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{page.width:.3f}mm" height="{page.height:.3f}mm" viewBox="0 0 {width:.2f} {height:.2f}" '
            f"font-family=\"'{FAMILY}','Arial Narrow',sans-serif\" stroke-linejoin=\"round\" "
            f'xml:space="preserve">\n<title>{escape(printable(title))}</title>\n'
        )
        engine = _Engine(file)
        device = _Device(engine, round(width), round(height))

        def flush() -> None:
            pulse()
            engine.flush(_FLUSH_AT)

        with QPainter(device) as painter:
            painter.scale(_UNITS_PER_MM, _UNITS_PER_MM)
            painter.fillRect(page.rect, colour("#ffffff"))
            page.paint(painter, pulse=flush)
        engine.enter("")
        engine.flush(0)
        file.write("</svg>\n")


class _Device(QPaintDevice):
    def __init__(self, engine: QPaintEngine, width: int, height: int) -> None:
        super().__init__()
        self._engine, metric = engine, QPaintDevice.PaintDeviceMetric
        self._metrics = {
            metric.PdmWidth: width,
            metric.PdmHeight: height,
            metric.PdmDepth: 32,
            metric.PdmDevicePixelRatio: 1,
            metric.PdmDevicePixelRatioScaled: round(QPaintDevice.devicePixelRatioFScale()),
        }

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._metrics.get(metric, 96)


class _Engine(SharingEngine):
    """Handles what the painter uses: plain colours, paths, text, whole images and rectangular clips.

    Qt calls the draw methods and would lose an exception, so they only collect text; `flush` writes it.
    """

    def __init__(self, file: TextIO) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._file = file
        self._parts: list[str] = []
        self._shared: dict[Hashable, int] = {}
        self._clips: dict[str, int] = {}
        self._group = ""
        self._defining = False

    def flush(self, least: int) -> None:
        if len(self._parts) >= least:
            self._file.writelines(self._parts)
            self._parts.clear()

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: QPaintEngineState) -> None:
        """Nothing to do: each shape asks the painter for its state."""

    def share(self, key: Hashable, draw: Callable[[], None], places: Sequence[tuple[float, float]]) -> None:
        painter = self.painter()
        if key not in self._shared:
            self._shared[key] = len(self._shared)
            outer = self._parts, self._group, self._defining
            self._parts, self._group, self._defining = [], "", True
            with saved(painter):
                painter.resetTransform()
                draw()
            self.enter("")
            inner = "".join(self._parts)
            self._parts, self._group, self._defining = outer
            self._parts.append(f'<defs><g id="s{self._shared[key]}">{inner}</g></defs>\n')
        self._place("")
        use = f'<use xlink:href="#s{self._shared[key]}"'
        self._parts += [f'{use} x="{_number(x)}" y="{_number(y)}"/>\n' if x or y else f"{use}/>\n" for x, y in places]

    def drawPath(self, path: QPainterPath) -> None:
        self._write_path(path, self.painter().brush())

    def _write_path(self, path: QPainterPath, brush: QBrush) -> None:
        painter, elements = self.painter(), map(path.elementAt, range(path.elementCount()))
        pen = painter.pen()
        style = _paint("fill", brush.color()) if brush.style() != Qt.BrushStyle.NoBrush else ' fill="none"'
        if path.fillRule() == Qt.FillRule.OddEvenFill and brush.style() != Qt.BrushStyle.NoBrush:
            style += ' fill-rule="evenodd"'
        if pen.style() != Qt.PenStyle.NoPen:
            style += f'{_paint("stroke", pen.color())} stroke-width="{pen.widthF():.3g}"'
            if pen.capStyle() == Qt.PenCapStyle.RoundCap:
                style += ' stroke-linecap="round"'
            if dashes := pen.dashPattern():
                style += f' stroke-dasharray="{" ".join(_number(dash * pen.widthF()) for dash in dashes)}"'
        if painter.opacity() < 1 and not self._defining:
            style += f' opacity="{_number(painter.opacity())}"'
        # Map units need one decimal, and a page's millimetres two.
        digits = 2 if painter.worldTransform().determinant() > 25 or self._defining else 1
        outline = "".join([f"{_LETTERS[e.type]}{e.x:.{digits}f} {e.y:.{digits}f}" for e in elements])
        self._place("")
        self._parts.append(f'<path{style} d="{outline}"/>\n')

    def drawPolygon(self, points: Iterable[QPointF], mode: QPaintEngine.PolygonDrawMode) -> None:
        """Qt sends straight lines here too, and its own version of this calls itself without end."""
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if mode == QPaintEngine.PolygonDrawMode.PolylineMode:
            self._write_path(path, QBrush())
        else:
            path.closeSubpath()
            self.drawPath(path)

    def drawImage(self, rect: QRectF, image: QImage, source: QRectF, flags: object = None) -> None:  # type: ignore[override]
        """At its own size, in overlapping bands, because XML readers refuse an attribute of over 10 MB."""
        self._place("")
        self._parts.append(f'<g opacity="{_number(self.painter().opacity())}">')
        kind, step = "png" if image.hasAlphaChannel() else "jpeg", max(1, _BAND_PIXELS // image.width())
        for top in range(0, image.height(), step):
            band = image.copy(0, top, image.width(), min(step + 8, image.height() - top))
            data = base64.b64encode(encoded(band, kind)).decode()
            box = f'x="{rect.x():g}" y="{rect.y() + top:g}" width="{band.width()}" height="{band.height()}"'
            self._parts.append(f'<image {box} xlink:href="data:image/{kind};base64,{data}"/>\n')
        self._parts.append("</g>")

    def drawTextItem(self, point: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        font = item.font()
        style = f'{_paint("fill", self.painter().pen().color())} font-size="{font.pixelSize()}"'
        place = f'x="{_number(point.x())}" y="{_number(point.y())}"'
        if self.painter().pen().color().alpha():
            self._place(style)
        else:
            # Unseen text lies over its own outlines, so it joins their group.
            self._place("")
            place += style
        self._parts.append(f"<text {place}>{escape(item.text())}</text>\n")

    def _place(self, style: str) -> None:
        """Be in a group with the painter's clip and transform."""
        painter = self.painter()
        world, clip = painter.worldTransform(), ""
        if painter.hasClipping() and not self._defining:
            box = _clip_box(painter)
            shape = f'x="{box.x():.1f}" y="{box.y():.1f}" width="{box.width():.1f}" height="{box.height():.1f}"'
            if shape not in self._clips:
                self._clips[shape] = len(self._clips)
                self.enter("")
                self._parts.append(f'<clipPath id="c{self._clips[shape]}"><rect {shape}/></clipPath>\n')
            clip = f'<g clip-path="url(#c{self._clips[shape]})">'
        self.enter(f"{clip}\t<g{_matrix(world)}{style}>")

    def enter(self, group: str) -> None:
        """`group` is the opening tags of a clip and a transform, with a tab between; "" leaves all groups."""
        if group == self._group:
            return
        (old_clip, _, old_transform), (clip, _, transform) = self._group.partition("\t"), group.partition("\t")
        if old_transform:
            self._parts.append("</g>")
        if clip != old_clip:
            self._parts.append(f"</g>{clip}" if old_clip else clip)
        self._parts.append(transform)
        self._group = group


def _clip_box(painter: QPainter) -> QRectF:
    """On the device. Asked through a turned transform, Qt would give a larger box."""
    world = painter.worldTransform()
    if not world.isRotating():
        return world.mapRect(painter.clipBoundingRect())
    painter.setWorldTransform(QTransform())
    box = painter.clipBoundingRect()
    painter.setWorldTransform(world)
    return box


def _number(value: float) -> str:
    return f"{round(value, 2):.8g}"


def _matrix(world: QTransform) -> str:
    if world.isIdentity():
        return ""
    turn = " ".join(f"{value:.7g}" for value in (world.m11(), world.m12(), world.m21(), world.m22()))
    return f' transform="matrix({turn} {_number(world.dx())} {_number(world.dy())})"'


def _paint(name: str, ink: QColor) -> str:
    return f' {name}="{ink.name()}"' + (f' {name}-opacity="{ink.alphaF():.2g}"' if ink.alpha() < 255 else "")
