"""A PDF's bookmarks, which Qt cannot write."""

from collections.abc import Sequence
from io import BytesIO

from efsdesk.paint.lettering.fonts import printable
from efsdesk.paint.pages.page import Page


def with_bookmarks(pdf: bytes, pages: Sequence[Page]) -> bytes:
    """One page needs none. A file that has them also asks its viewer to print it at actual size."""
    if len(pages) < 2 or not any(page.chapter for page in pages):
        return pdf
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    writer, title, parent = PdfWriter(clone_from=BytesIO(pdf)), "", None
    for number, page in enumerate(pages):
        if page.chapter != title:
            title = page.chapter
            parent = (
                writer.add_outline_item(title=printable(title), page_number=number, is_open=False) if title else None
            )
        for section in page.sections:
            writer.add_outline_item(title=printable(section), page_number=number, parent=parent)
    writer.root_object[NameObject("/PageMode")] = NameObject("/UseOutlines")
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.write(marked := BytesIO())
    return marked.getvalue()
