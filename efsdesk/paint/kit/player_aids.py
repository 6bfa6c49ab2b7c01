"""The charts that came with a scenario, as pictures or as text."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF

from efsdesk.engine.own_things import OwnSetup
from efsdesk.paint.counters.pictures import picture_in
from efsdesk.paint.output.options import MM_PER_INCH
from efsdesk.paint.pages.parts import FAINT, Surface
from efsdesk.paint.pages.rows import Row, heading_row, text_rows
from efsdesk.paint.pages.tables import Table, table_rows
from efsdesk.paint.subject import Subject

_MOST_PIXELS = 2400
# Charts are made to be read on a screen.
_PIXEL = MM_PER_INCH / 110


def aid_rows(subject: Subject, grey: bool, width: float, height: float) -> Iterator[Row]:
    """No picture is higher than `height`."""
    if not isinstance(setup := subject.setup, OwnSetup):
        return
    for aid in setup.player_aids:
        yield heading_row(aid.title, width)
        if aid.picture:
            file = setup.picture_files.get(aid.picture, "")
            size = picture_in(file, _MOST_PIXELS, grey).size()
            if size.isEmpty():
                yield from text_rows("Its picture could not be read.", width, ink=FAINT)
            else:
                scale = min(_PIXEL, width / size.width(), height / size.height())
                box = QRectF(0, 1, size.width() * scale, size.height() * scale)
                yield Row(box.height() + 3, [partial(_draw, file, grey, box)])
        for is_table, lines in groupby(aid.text.splitlines(), lambda line: "\t" in line):
            if is_table:
                yield from table_rows(Table((), [line.split("\t") for line in lines]), width)
            else:
                yield from (row for line in lines for row in text_rows(line, width))


def _draw(file: str, grey: bool, box: QRectF, surface: Surface) -> None:
    surface.painter.drawImage(box, picture_in(file, _MOST_PIXELS, grey))
