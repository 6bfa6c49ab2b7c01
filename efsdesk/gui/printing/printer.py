"""The system's printer dialog, and what was chosen in it."""

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from efsdesk.paint.output.export import page_layout
from efsdesk.paint.output.options import PAPERS
from efsdesk.paint.pages.page import Document, Page


def ask_for_printer(parent: QWidget, document: Document) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.title)
    printer.setPageLayout(page_layout(document.pages[0]))
    chooser = QPrintDialog(printer, parent)
    chooser.setMinMax(1, len(document.pages))
    return printer if chooser.exec() == QDialog.DialogCode.Accepted else None


def paper_in(printer: QPrinter) -> str | None:
    """None for a paper that pages cannot be laid out for."""
    paper = printer.pageLayout().pageSize().id().name.casefold().replace("ansib", "tabloid")
    return paper if paper in PAPERS else None


def pages_for(printer: QPrinter, document: Document) -> list[Page]:
    """In the range, order and number of copies that were asked for."""
    wanted = printer.pageRanges()
    pages = [page for n, page in enumerate(document.pages, 1) if wanted.isEmpty() or wanted.contains(n)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    return pages if printer.supportsMultipleCopies() else pages * printer.copyCount()
