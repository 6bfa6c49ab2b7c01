"""The legend's entries for a situation map. Each sample draws on a square of 100."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from efsdesk.board import Space
from efsdesk.board.bits import bits_of
from efsdesk.engine.display import Face
from efsdesk.engine.show.situation_map import SituationMap
from efsdesk.paint.art import Mark
from efsdesk.paint.situation.ground import Hatching, Stretch
from efsdesk.paint.situation.plates import Plate, Unsupplied, Wording
from efsdesk.paint.situation.strengths import StrengthMark, paint_strength

_SQUARE = (((16.0, 16.0), (84.0, 16.0), (84.0, 84.0), (16.0, 84.0)),)


def situation_key(
    situation: SituationMap, spaces: frozenset[Space], sides: Sequence[str]
) -> Iterator[tuple[str, Mark]]:
    """What shows in these spaces."""
    shown = bits_of(spaces)
    present = [side for side, ground in enumerate(situation.grounds) if ground & shown]
    if len(present) == 2:
        yield f"Front (teeth: {sides[1]} side)", Stretch(((5, 60), (95, 60)), ((1, 0), (1, 0)), 12).draw
    for prize in sorted(situation.objectives, key=lambda prize: (prize.withheld, prize.side or 0)):
        holder = "Objective" if prize.side is None else f"{sides[prize.side]}-held objective"
        wording = Wording("", prize.side, "1", prize.withheld)
        plate = Plate(wording, (-2, 16, wording.width(68), 68))
        yield f"{holder}, {'not scoring' if prize.withheld else 'with its VP'}", plate.draw
    for pocket in situation.pockets:
        yield f"{sides[pocket.side]} units cut off", Hatching(_SQUARE, pocket.side, 0.7).draw
    if not spaces.isdisjoint(situation.unsupplied):
        yield "Cannot trace supply", Unsupplied((50, 52), 80).draw


def strengths_key(sides: Sequence[str]) -> Iterator[tuple[str, Mark]]:
    draw = partial(paint_strength, rect=QRectF(4, 4, 92, 92), pixels=20)
    for side, name in enumerate(sides):
        mark = StrengthMark(side, "8", Face("", ""))
        yield f"{name} defense strength", partial(draw, mark=mark)
        yield f"{name}, with motorized units", partial(draw, mark=mark._replace(mobile=True))
