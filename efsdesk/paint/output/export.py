"""Writing pages to PNG, SVG, PDF, GIF or a printer. A failed or cancelled export leaves no file."""

import math
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from efsdesk.engine.game import Game
from efsdesk.engine.wording import counted
from efsdesk.formats.own.links import pictures_of
from efsdesk.formats.progress import CancelledError, Progress, unwatched
from efsdesk.formats.replacing import Writer, default_writer
from efsdesk.paint.output.bookmarks import with_bookmarks
from efsdesk.paint.output.options import FORMATS, IN_PIXELS, LEAST_DPI, MM_PER_INCH, ExportError, Options, plain_options
from efsdesk.paint.output.png import LONGEST_SIDE, pixel_size, write_png
from efsdesk.paint.output.svg import write_svg
from efsdesk.paint.pages.layout import lay_out
from efsdesk.paint.pages.page import Document, Page
from efsdesk.paint.subject import Subject

_LONGEST_PDF_PAGE = 5080.0
_MOST_FRAME_PIXELS = 16e6


@cache
def ensure_application() -> QCoreApplication:
    """Qt needs an application for its fonts. If there is none yet, make one that needs no display."""
    return QCoreApplication.instance() or QGuiApplication(["efsdesk", "-platform", "offscreen"])


def export_game(
    game: Game,
    path: Path | str,
    *,
    preset: str | None = None,
    since: int | None = None,
    hex_size: str | None = None,
    paper: str | None = None,
) -> list[Path]:
    """Write the position as PNG, SVG or PDF, by the ending of `path`, and return the files written.

    With no `preset` and no turn `since` which to show the advance, it is a map, by default with hexes of 16 mm.
    `paper` is a4, a3, letter, tabloid or fit; by default a4 for a PDF and fit for a picture.
    Raises `ExportError` for a size that cannot be made, and `FileError` if writing fails.
    """
    ensure_application()
    path, subject = Path(path), Subject(game)
    preset = preset or ("situation" if since is not None else None)
    hex_size = "16mm" if hex_size is None and not preset and format_of(path) != "gif" else hex_size
    options = replace(plain_options(format_of(path), preset, hex_size=hex_size, paper=paper), since=since)
    return write(checked(subject, options, format_of(path)), path, options.dpi)


def format_of(path: Path) -> str:
    ending = path.suffix.casefold().removeprefix(".")
    if ending not in FORMATS:
        raise ExportError(f'"{path.name}" must end in .pdf, .png or .svg, or in .gif for an animation')
    return ending


def checked(subject: Subject, options: Options, kind: str, moments: tuple[int | None, ...] = (None,)) -> Document:
    """The pages, or `ExportError` with a size that works if this format cannot hold them."""
    document = lay_out(subject, options, moments)
    if kind == "gif":
        _check_frames(document, options.dpi)
    limit = {"png": LONGEST_SIDE * MM_PER_INCH / options.dpi, "pdf": _LONGEST_PDF_PAGE}.get(kind, math.inf)
    if (longest := _longest(document)) <= limit:
        return document._replace(referred=tuple(pictures_of(subject.board, subject.setup)))
    page = max(document.pages, key=lambda page: max(page.width, page.height))
    if kind == "png":
        width, height = pixel_size(page, options.dpi)
        fault = f"the picture would be {width:,} × {height:,} pixels, and a side can be at most {LONGEST_SIDE:,}"
        cures = [f"{dpi} dpi"] if (dpi := int(options.dpi * limit / longest)) >= 72 and not options.in_pixels else []
    else:
        fault = f"the page would be {page.width:,.0f} × {page.height:,.0f} mm, and a side can be at most {limit:,.0f}"
        cures = ["a poster on A4, A3, Letter or Tabloid"]
    size = document.hex_size if options.paper == "fit" else None
    unit, word = (MM_PER_INCH / options.dpi, "px") if options.in_pixels else (1, "mm")
    for _ in range(8):
        size = size and math.floor(size * limit / longest * 0.99 / unit * 10) / 10 * unit
        if not size or size < 1:
            break
        if (longest := _longest(lay_out(subject, replace(options, hex_size=size), moments))) <= limit:
            cures.insert(0, f"a hex size of {size / unit:g}{word}")
            break
    raise ExportError(f"{fault}; {' or '.join(cures or ['a smaller region'])} would work")


def _check_frames(document: Document, dpi: int) -> None:
    if len(sizes := {pixel_size(page, dpi) for page in document.pages}) > 1:
        raise ExportError("these pages differ in size, so they cannot be the frames of a GIF; a PDF would work")
    ((width, height),) = sizes
    if width * height > _MOST_FRAME_PIXELS:
        most = int(dpi * math.sqrt(_MOST_FRAME_PIXELS / width / height) * 0.999)
        cure = f"{most} dpi" if most >= LEAST_DPI else "a smaller map"
        raise ExportError(f"a frame of {width:,} × {height:,} pixels is too large for a GIF; {cure} would work")


def _longest(document: Document) -> float:
    return max(max(page.width, page.height) for page in document.pages)


def summary(document: Document, kind: str, dpi: float) -> str:
    """Such as "5 pages of 210 × 297 mm, hexes 16 mm"."""
    page, count = document.pages[0], len(document.pages)
    size = f"{page.width:.0f} × {page.height:.0f} mm"
    if kind in IN_PIXELS:
        size = "{:,} × {:,} pixels at {:g} dpi".format(*pixel_size(page, dpi), dpi)
    hexes = f", {document.scale}" if document.scale else ""
    return f"{counted(count, 'frame' if kind == 'gif' else 'page')} of {size}{hexes}"


def file_names(document: Document, path: Path) -> list[Path]:
    """A PDF or a GIF holds every page. Pictures of several pages are numbered: map-01.png, map-02.png."""
    count = len(document.pages)
    if count == 1 or format_of(path) in ("pdf", "gif"):
        return [path]
    digits = max(2, len(str(count)))
    return [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def writer_for(document: Document) -> Writer:
    writer = default_writer()
    writer.referred += document.referred
    return writer


def write(document: Document, path: Path, dpi: float, progress: Progress = unwatched) -> list[Path]:
    """Returns the files written. None of them appears until all are complete."""
    kind, names = format_of(path), file_names(document, path)
    writer = writer_for(document)
    for name in names:
        writer.check_target(name, "picture or PDF")
    with ExitStack() as files:
        for index, name in enumerate(names):
            scratch = files.enter_context(writer.picture(name))
            # An unwritable folder is found before the work, not after.
            scratch.touch()
            page, advance = document.pages[index], partial(_within, progress, index, len(names))
            if kind == "pdf":
                scratch.write_bytes(_pdf(document, progress))
            elif kind == "gif":
                from efsdesk.paint.output.gif import write_gif

                write_gif(document.pages, scratch, dpi, progress)
            elif kind == "png":
                write_png(page, scratch, dpi, advance)
            else:
                write_svg(page, document.title, scratch, partial(advance, 0))
    return names


def _within(progress: Progress, index: int, count: int, share: float) -> None:
    progress((index + share) / count)


def _pdf(document: Document, progress: Progress) -> bytes:
    # Made in memory, because QPdfWriter does not report a full disk.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("efsdesk")
    draw_pages(writer, list(document.pages), progress)
    return with_bookmarks(cast(bytes, buffer.data().data()), document.pages)


def page_layout(page: Page) -> QPageLayout:
    upright = QSizeF(min(page.width, page.height), max(page.width, page.height))
    size = QPageSize(upright, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    turn = QPageLayout.Orientation.Landscape if page.width > page.height else QPageLayout.Orientation.Portrait
    layout = QPageLayout(size, turn, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def draw_pages(device: QPagedPaintDevice, pages: list[Page], progress: Progress) -> None:
    """Draw at true size on a PDF or a printer."""
    device.setPageLayout(page_layout(pages[0]))
    painter = QPainter()
    if not painter.begin(device):
        raise ExportError("the printer did not accept the job")
    try:
        for index, page in enumerate(pages):
            if index:
                device.setPageLayout(page_layout(page))
                device.newPage()
            painter.resetTransform()
            painter.scale(device.logicalDpiX() / MM_PER_INCH, device.logicalDpiY() / MM_PER_INCH)
            page.paint(painter, pulse=partial(progress, index / len(pages)))
    except CancelledError:
        # A printer must be told before the painter ends, or it prints what it has.
        if abort := getattr(device, "abort", None):
            abort()
        raise
    finally:
        painter.end()
