"""Settings on the left, the page on the right, and the buttons that print, export or copy it."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from efsdesk.engine.game import Game
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.wording import first_few
from efsdesk.formats import FileError
from efsdesk.formats.progress import CancelledError, Progress
from efsdesk.formats.replacing import ReplaceError, free_name
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.files.replacing import KEEP_BOTH, REPLACE, ask_about
from efsdesk.gui.labels import ShrinkingLabel
from efsdesk.gui.printing.form import Form
from efsdesk.gui.printing.memory import recall, remember, with_preset
from efsdesk.gui.printing.preview import Preview
from efsdesk.gui.printing.printer import ask_for_printer, pages_for, paper_in
from efsdesk.gui.printing.progress import progress_bar
from efsdesk.gui.sentences import sentences
from efsdesk.gui.settings import Settings
from efsdesk.gui.timers import one_shot
from efsdesk.gui.widgets import column, grow, label, row, say, scrolling
from efsdesk.paint.output import export
from efsdesk.paint.output.options import FORMATS, ExportError
from efsdesk.paint.output.png import page_image, pixel_size
from efsdesk.paint.pages.page import Document
from efsdesk.paint.subject import Subject

_MOST_CLIPBOARD_PIXELS = 40e6


class PrintDialog(Dialog):
    """`view` is what the window shows, in map units. A `preset` is for this once, and is not remembered."""

    def __init__(
        self, parent: QWidget | None, source: Game | Scenario, *, printing: bool, view: QRectF | None, preset: str = ""
    ) -> None:
        super().__init__(parent, "Print" if printing else "Export", (1180, 800))
        self._subject, self._printing = Subject(source), printing
        kept = recall()
        self._folder, self._once = kept.folder, bool(preset)
        kept = with_preset(kept, preset) if preset else kept
        self.document: Document | None = None
        self._number = 0
        self.form, self.preview = Form(self._subject, kept, view, printing), Preview()
        self.place, self.summary, self.message = label(wrap=False), ShrinkingLabel(), label()
        self.back, self.onward = _button("Previous", lambda: self._turn(-1)), _button("Next", lambda: self._turn(1))
        self.back.setShortcut(Qt.Key.Key_PageUp)
        self.onward.setShortcut(Qt.Key.Key_PageDown)
        self.copy = _button("&Copy picture", self._copy)
        self.go = _button("&Print…", self._print) if printing else _button("&Export…", self._export)
        self.go.setProperty("look", "main")
        self._lay_out()
        self._pause = one_shot(self, self.refresh, 80)
        self.form.changed.connect(self._pause.start)
        self.refresh()

    def _lay_out(self) -> None:
        settings = scrolling(self.form)
        settings.setFixedWidth(max(420, self.form.minimumSizeHint().width() + 30))
        pages = column(grow(self.preview), row(grow(self.summary), self.place, self.back, self.onward))
        buttons = row(grow(self.message), self.copy, _button("Close", self.reject), self.go)
        self.setLayout(column(grow(row(settings, pages)), buttons, spacing=8, margin=10))

    def refresh(self) -> None:
        """Lay the pages out again. What cannot be made is refused here, before any button is pressed."""
        self._pause.stop()
        choices = self.form.choices()
        kind = "pdf" if self._printing else choices.format
        try:
            self.document = export.checked(self._subject, choices.options, kind, self.form.moments())
        except (ExportError, FileError) as error:
            self.document = None
            self.summary.clear()
            self._refuse(error)
        else:
            self.summary.setText(export.summary(self.document, kind, choices.options.dpi))
            say(self.message, " ".join(self.document.notes), "warning")
        self.go.setEnabled(self.document is not None)
        self.copy.setEnabled(self.document is not None)
        self._turn(0)

    def done(self, result: int) -> None:
        self._pause.stop()
        remember(replace(recall() if self._once else self.form.choices(), folder=self._folder))
        super().done(result)

    def _turn(self, step: int) -> None:
        pages = self.document.pages if self.document else ()
        self._number = max(0, min(self._number + step, len(pages) - 1))
        self.preview.show_page(pages[self._number] if pages else None)
        self.place.setText(f"{pages[self._number].label} · {self._number + 1} of {len(pages)}" if pages else "")
        for widget in (self.place, self.back, self.onward):
            widget.setVisible(len(pages) > 1)
        self.back.setEnabled(self._number > 0)
        self.onward.setEnabled(self._number + 1 < len(pages))

    def _refuse(self, error: ExportError | FileError) -> None:
        say(self.message, sentences([str(error)]) if isinstance(error, ExportError) else str(error), "bad")

    def _settled(self) -> Document | None:
        if self._pause.isActive():
            self.refresh()
        return self.document

    def _copy(self) -> None:
        if document := self._settled():
            page, dpi = document.pages[self._number], float(self.form.dpi.value())
            width, height = pixel_size(page, dpi)
            dpi *= min(1, (_MOST_CLIPBOARD_PIXELS / width / height) ** 0.5, 32_000 / max(width, height))
            image = page_image(page, dpi)
            QGuiApplication.clipboard().setImage(image)
            say(self.message, f"Copied to the clipboard: {image.width():,} × {image.height():,} pixels.", "good")

    def _export(self) -> None:
        if not self._settled():
            return
        kind = self.form.choices().format
        folder = Path(os.fsdecode(self._folder)) if self._folder else Settings.load().last_folder
        suggested = folder / f"{self._file_stem()}.{kind}"
        chosen, _ = QFileDialog.getSaveFileName(self, "Export", str(suggested), f"{kind.upper()} (*.{kind})")
        if not chosen:
            return
        path = Path(chosen)
        if (typed := path.suffix.casefold()[1:]) not in FORMATS:
            path = path.with_name(f"{path.name}.{kind}")
        elif typed != kind:
            self.form.format.choose(typed)
        if (final := self._settled()) is None:
            return
        if (cleared := self._cleared(final, path, Path(chosen))) is None:
            return
        path, names = cleared, export.file_names(final, cleared)
        self._folder = os.fsencode(path.parent)
        if self._run("Exporting…", lambda progress: export.write(final, path, self.form.dpi.value(), progress)):
            say(self.message, f"Wrote {first_few([str(name) for name in names], 1)}", "good")

    def _file_stem(self) -> str:
        """The title, the moment and the kind of page, so that one export does not replace the last."""
        choices, subject, moments = self.form.choices(), self._subject, self.form.moments()
        title = "-".join(re.findall(r"\w+", choices.options.title or subject.title))[:60] or "map"
        dated = subject.is_game and choices.options.content in ("map", "set-up-card") and len(moments) == 1
        turn = subject.turn_title(subject.turn_at(moments[0])) if dated and choices.preset != "planning" else ""
        return "-".join(f"{title} {turn} {choices.preset}".casefold().split())

    def _cleared(self, document: Document, path: Path, typed: Path) -> Path | None:
        """Where the pages may go. The file dialog has asked about the name that was typed, but about no other."""
        names, refusal = export.file_names(document, path), None
        try:
            for name in names:
                export.writer_for(document).check_target(name, "picture or PDF")
        except ReplaceError as error:
            refusal = error
        except FileError:
            return path
        taken = [name.name for name in names if name != typed and os.path.lexists(name)]
        if not refusal and not taken:
            return path
        beside = free_name(path, lambda name: export.file_names(document, name))
        if refusal:
            answer = ask_about(self, refusal.path.name, refusal.reason, True, beside)
        else:
            which = taken[0] + (f" and {len(taken) - 1} more files" if taken[1:] else "")
            answer = ask_about(self, which, "is there already", False, beside)
        return {KEEP_BOTH: beside, REPLACE: path}.get(answer or "")

    def _print(self) -> None:
        if (document := self._settled()) and (printer := ask_for_printer(self, document)):
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        """If other paper was chosen for the printer, the pages are laid out again for that."""
        if paper := paper_in(printer):
            self.form.paper.choose(paper)
        if not (document := self._settled()):
            return
        if not (pages := pages_for(printer, document)):
            say(self.message, f"The last page is page {len(document.pages)}.", "bad")
            return
        printer.setFullPage(True)
        if self._run("Printing…", lambda progress: export.draw_pages(printer, pages, progress)):
            self.accept()

    def _run(self, doing: str, work: Callable[[Progress], object]) -> bool:
        """Returns whether the work was finished."""
        try:
            with progress_bar(self, doing, "Stop") as progress:
                work(progress)
        except CancelledError:
            say(self.message, "Stopped. Nothing was written.", "warning")
        except (ExportError, FileError) as error:
            self._refuse(error)
        else:
            return True
        return False


def _button(text: str, action: Callable[[], None]) -> QPushButton:
    """With an underlined key. Enter in a field only takes its value."""
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(action)
    return button
