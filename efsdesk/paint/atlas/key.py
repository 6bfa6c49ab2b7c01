"""The key to an atlas's map. Each sample draws on a square of 100."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from efsdesk.engine.display import Face
from efsdesk.paint.art import Mark
from efsdesk.paint.atlas.backdrop import VEIL
from efsdesk.paint.atlas.campaign_map import CampaignMap
from efsdesk.paint.atlas.marks import paint_combat, paint_old_front, paint_thrust, paint_token, paint_unit
from efsdesk.paint.pages.legend import Entry, entry_rows, map_entries, position_entries
from efsdesk.paint.pages.rows import Row, enlarged
from efsdesk.paint.pens import colour, square
from efsdesk.paint.situation.ground import Stretch, Tint
from efsdesk.paint.situation.key import situation_key, strengths_key
from efsdesk.paint.theme import Theme

# Of the usual legend's size, and the units of a sample in a millimetre.
_SMALLER, _MM = 0.87, 22.0
_ACROSS = ((0.0, 55.0), (100.0, 55.0))
_SQUARE = (((0.0, 10.0), (100.0, 10.0), (100.0, 90.0), (0.0, 90.0)),)
_KINDS = {"advance": "advance", "retreat": "retreat", "move": "march"}


def story_key(scene: CampaignMap, width: float) -> list[Row]:
    """The forces and what they did."""
    sides = list(scene.subject.vocabulary.sides.values())
    shown = replace(scene.shown, unsupplied=frozenset(scene.unsupplied))
    return _rows(scene, [*_marks(scene, sides), *situation_key(shown, scene.spaces, sides)], width)


def map_key(scene: CampaignMap, width: float) -> list[Row]:
    """Markers, counters and terrain."""
    terrain = [(text, partial(_veiled, sample)) for text, sample in map_entries(scene)]
    others = [entry for entry in position_entries(scene) if not entry[0].startswith("Capital")]
    return _rows(scene, [*others, *terrain], width)


def _rows(scene: CampaignMap, entries: Iterable[Entry], width: float) -> list[Row]:
    rows = entry_rows(entries, scene.theme, width / _SMALLER, columns=max(2, round(width / 24)))
    return [row._replace(height=row.height - 0.35) for row in enlarged(rows, _SMALLER)]


def _veiled(sample: Mark, painter: QPainter, theme: Theme) -> None:
    sample(painter, theme=theme)
    painter.fillRect(QRectF(0, 0, 100, 100), colour(VEIL))


def _marks(scene: CampaignMap, sides: list[str]) -> Iterator[Entry]:
    operations = scene.operations
    counters = [each for space in sorted(scene.spaces & scene.stacks.keys()) for each in scene.stacks[space]]
    if scene.style == "strengths":
        yield from strengths_key(sides)
    if scene.on_areas:
        for each in counters:
            token = Face("neutral", each.face.symbol, art=each.face.art)
            yield each.name.partition(" (")[0], partial(paint_token, QRectF(0, 16, 100, 68), token)
        if scene.front:
            yield f"Front (teeth: {sides[1]})", Stretch(_ACROSS, ((1, 0), (1, 0)), 12).draw
    elif scene.style == "symbols":
        for side in sorted({each.face.side for each in counters}):
            face = Face("", "infantry", "XX")
            yield sides[side], partial(paint_unit, QRectF(6, 30, 88, 58), face, side, False)
    for age, front in enumerate(operations.fronts):
        yield f"Front, {front.date}", partial(paint_old_front, _ACROSS, age, _MM)
    for side, kind in sorted({(march.side, march.kind) for march in operations.thrusts}, key=lambda pair: pair[::-1]):
        yield f"{sides[side]} {_KINDS[kind]}", partial(paint_thrust, _ACROSS, side, kind, 44, 0, _MM)
    for side in operations.gains:
        if colour(scene.theme.side(side).tint).alpha():
            yield f"{sides[side]} gains", Tint(_SQUARE, side, 1).draw
    if operations.combats:
        yield "Combat", partial(paint_combat, square((50, 50), 70), "")
