"""A module's charts as player aids: its chart windows, and the boards in use that have no hexes."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from PIL import Image

from efsdesk.engine.own_things import PlayerAid
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.numbered import LANE_PITCH
from efsdesk.formats.importers.vassal.art import Art
from efsdesk.formats.importers.vassal.boards import ImportedBoard
from efsdesk.formats.importers.vassal.grids import kind_of
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.pictures import board_picture
from efsdesk.formats.importers.vassal.positions import Position
from efsdesk.formats.importers.vassal.sequences import whole
from efsdesk.formats.own.counter_pictures import MAX_COUNTER_BYTES, MAX_COUNTER_SIDE
from efsdesk.formats.pictures.pixels import as_jpeg, decoding
from efsdesk.formats.progress import Progress

MAX_CHARTS, MAX_PAGE_BYTES = 500, 2**20
_MOSTLY_HEXES = 0.9
_BLOCKS = {"p", "div", "br", "li", "tr", "table", "caption", "hr", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = ("script", "style", "title")


@dataclass
class Charts:
    """`faults` name those that could not be taken, with the cause. `pages` counts those that were HTML."""

    aids: list[PlayerAid] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    pages: int = 0
    unused_boards: int = 0


def read_charts(module: Module, found: ImportedBoard, position: Position, art: Art, progress: Progress) -> Charts:
    """Their pictures are added to `art`."""
    table, shown = position.table_in(module), {each.tile.grid.board for each in found.shown}
    boards = [grid for grid in module.grids if not grid.has_hexes and grid.board not in shown]
    in_use = [(grid.name, grid.board.get("image", ""), False) for grid in boards if table.around(grid.board)]
    wanted = list(dict.fromkeys([*_titled(list(_charts_in(module.root, ""))), *in_use, *_with_margins(found)]))
    charts = Charts(unused_boards=len(boards) - len(in_use))
    if len(wanted) > MAX_CHARTS:
        charts.faults.append(f"all after the first {MAX_CHARTS}")
    for n, (title, file, is_page) in enumerate(wanted[:MAX_CHARTS]):
        progress(n / len(wanted))
        try:
            pictures = [file]
            if is_page:
                page = _Page(_present(module.archive.file([file], MAX_PAGE_BYTES), file))
                pictures, charts.pages = list(dict.fromkeys(page.pictures))[:20], charts.pages + 1
                if page.text:
                    charts.aids.append(PlayerAid(title=title, text=page.text))
                if "\ufffd" in page.text:
                    charts.faults.append(f'some letters of "{title}" (it is not saved as UTF-8)')
            for nth, picture in enumerate(pictures, 1):
                own = f"{title}, picture {nth}" if is_page and (page.text or nth > 1) else title
                charts.aids.append(PlayerAid(title=own, picture=art.add(picture, *_picture(module, picture))))
        except FileError as error:
            charts.faults.append(f'"{title}" ({error.problems[0].message})')
    return charts


def _with_margins(found: ImportedBoard) -> Iterator[tuple[str, str, bool]]:
    """The map ends with its hexes, so a board that has tracks and tables beside them is a chart too."""
    for shown in found.shown:
        if not (underlay := shown.placing).file:
            continue
        hexes = sum(underlay.inset(found.board.grid.centre(space)) > 0 for space in found.board.spaces)
        hex_area = abs(underlay.across[0] * underlay.down[1] - underlay.across[1] * underlay.down[0]) * LANE_PITCH
        beyond_its_hexes = len(shown.hexed) < len(shown.tile.grid.zones)
        if beyond_its_hexes and hexes * hex_area < _MOSTLY_HEXES * underlay.size[0] * underlay.size[1]:
            yield f"{shown.tile.grid.name}: the whole board", shown.tile.grid.board.get("image", ""), False


def _charts_in(holder: Element, tab: str) -> Iterator[tuple[str, Element]]:
    for each in holder:
        if kind_of(each) in ("Chart", "HtmlChart"):
            yield tab, each
        else:
            yield from _charts_in(each, each.get("entryName", "").strip() or tab)


def _titled(charts: list[tuple[str, Element]]) -> Iterator[tuple[str, str, bool]]:
    """Each one's title, its file, and whether that is HTML. Its tab is named only where there are several."""
    several = len({tab for tab, _ in charts}) > 1
    for tab, chart in charts:
        file = chart.get("fileName", "")
        names = (tab if several else "", chart.get("chartName", "").strip() or file or "Unnamed")
        yield " / ".join(dict.fromkeys(filter(None, names))), file, kind_of(chart) == "HtmlChart"


def _present(data: bytes, name: str) -> bytes:
    if not data:
        raise FileError.about(name, "not in the module")
    return data


def _picture(module: Module, name: str) -> tuple[bytes, str]:
    """The file and its ending, made small enough to travel with the game."""
    picture = board_picture(_present(module.archive.image(name), name), name, name, module.archive)
    if max(picture.size) <= MAX_COUNTER_SIDE and len(picture.data) <= MAX_COUNTER_BYTES // 4:
        return picture.data, picture.suffix
    with decoding(name), Image.open(io.BytesIO(picture.data)) as image:
        image.thumbnail((MAX_COUNTER_SIDE, MAX_COUNTER_SIDE))
        return as_jpeg(image, 88), ".jpg"


class _Page(HTMLParser):
    """The words of a page, with a tab between the cells of a table, and the names of its pictures."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.pictures: list[str] = []
        self._lines, self._unseen, self._in_row = [[""]], False, False
        # The cells still to be left empty in this row, and how many more rows each column's cell covers.
        self._spanned, self._covered = 0, dict[int, int]()
        self.feed(data.decode("utf-8-sig", errors="replace"))
        self.close()
        lines = ("\t".join(" ".join(cell.split()) for cell in line) for line in self._lines)
        self.text = "\n".join(line for line in lines if line.strip())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        if tag in _UNSEEN:
            self._unseen = True
        elif tag == "img" and given.get("src"):
            self.pictures.append(unquote(given["src"]).rpartition("/")[2])
        elif tag in ("td", "th"):
            self._start_cell(*(max(1, min(whole(given.get(key, ""), 1), 50)) for key in ("colspan", "rowspan")))
        else:
            self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = False
        self._part(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._lines[-1][-1] += data

    def _start_cell(self, columns: int, rows: int) -> None:
        if not self._in_row:
            self._lines.append([])
        line, self._in_row = self._lines[-1], True
        line += [""] * self._spanned
        while self._covered.get(len(line)):
            line.append("")
        self._covered |= dict.fromkeys(range(len(line), len(line) + columns), rows)
        line.append("")
        self._spanned = columns - 1

    def _part(self, tag: str) -> None:
        if self._in_row and tag in ("tr", "table"):
            self._lines[-1] += [""] * self._spanned
            self._covered = {column: left - 1 for column, left in self._covered.items() if left > 1}
            self._in_row, self._spanned = False, 0
        if tag in _BLOCKS and self._in_row:
            self.handle_data(" ")
        elif tag in _BLOCKS:
            self._lines.append([""])
