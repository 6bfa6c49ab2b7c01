"""Asking what to do about a file that is in the way."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from efsdesk.formats.replacing import Content, ReplaceError, Writer, free_name, is_bundled, stamp_of
from efsdesk.gui.dialogs import ask

KEEP_BOTH, REPLACE = "Keep both", "Replace it"


def cleared(parent: QWidget, writer: Writer, path: Path, content: Content) -> Path | None:
    """Where `writer` may put the content, after a question if need be. None if the user cancelled."""
    try:
        writer.check(path, content)
    except ReplaceError as refusal:
        if is_bundled(path):
            raise
        return _answer(parent, writer, path, refusal.reason, refusal.final)
    if content.kind == "picture or PDF" and path.exists():
        return _answer(parent, writer, path, "is there already", False)
    return path


def write_asking(parent: QWidget, writer: Writer, path: Path, content: Content) -> Path | None:
    """Returns where it was written, or None if the user cancelled. Raises `FileError`."""
    if target := cleared(parent, writer, path, content):
        writer.write(target, content)
    return target


def ask_about(parent: QWidget, name: str, reason: str, final: bool, beside: Path) -> str | None:
    """`KEEP_BOTH`, None for Cancel or, unless the reason is `final`, `REPLACE`."""
    text = f'It {reason}.\n"{KEEP_BOTH}" leaves it as it is, and writes {beside.name} beside it.'
    headline = f"{name} cannot be replaced" if final else f"Replace {name}?"
    return ask(parent, headline, text, [KEEP_BOTH] if final else [KEEP_BOTH, REPLACE])


def _answer(parent: QWidget, writer: Writer, path: Path, reason: str, final: bool) -> Path | None:
    # Consent is for the file as it is now, not for whatever is saved there while the question waits.
    stamp, beside = stamp_of(path), free_name(path)
    answer = ask_about(parent, path.name, reason, final, beside)
    if answer == REPLACE:
        writer.knows(path, stamp)
        return path
    return beside if answer == KEEP_BOTH else None
