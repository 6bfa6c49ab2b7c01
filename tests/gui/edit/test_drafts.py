import shutil

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from efsdesk.editing.files import open_source
from efsdesk.gui.edit import draft_keeper
from efsdesk.gui.edit.draft_keeper import read_draft
from efsdesk.gui.edit.drafts import Draft, abandoned_drafts
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.edit.page import EditPage
from efsdesk.gui.settings import user_folder
from tests.durability.disks import full_disk
from tests.editing.helpers import SAMPLE
from tests.gui.edit.helpers import click, paint


def crash(page):
    """It neither asks nor tidies up."""
    page.may_close = lambda: True
    page.saving.drafts.discard = lambda: None


def crash_and_recover(hands):
    crash(hands.page)
    hands.keys("Ctrl+W")
    recover(hands)


def recover(hands):
    hands.page.shelf.refresh()
    QApplication.processEvents()
    click(next(b for b in hands.page.shelf.findChildren(QPushButton) if b.text() == "Recover" and b.isVisible()))


def journal_of(page):
    page.saving.drafts.flush()
    (path,) = user_folder("drafts").glob("*.journal")
    return path


def test_a_draft_is_offered_back_after_a_crash(hands, edit):
    path = edit("# Mine\n" + SAMPLE)
    for label in ("0707", "0807", "0907"):
        paint(hands, label)
    hands.keys("Ctrl+Z")
    design = hands.design
    assert abandoned_drafts() == []
    crash_and_recover(hands)
    assert (hands.design, hands.page.saving.unsaved) == (design, True)
    hands.keys("Ctrl+S", "Ctrl+W")
    assert (open_source(path).design, path.read_text()[:6]) == (design, "# Mine")
    assert list(user_folder("drafts").iterdir()) == []


def test_undoing_all_or_saving_leaves_no_draft(hands, edit):
    edit()
    for key in ("Ctrl+Z", "Ctrl+S"):
        paint(hands)
        kept = journal_of(hands.page)
        hands.keys(key)
        hands.page.saving.drafts.flush()
        assert not kept.exists()


def test_two_windows_keep_their_own_drafts_even_of_one_recovered_twice(hands, edit):
    edit()
    paint(hands)
    crash(hands.page)
    hands.keys("Ctrl+W")
    (draft,) = abandoned_drafts()
    other = EditPage(read_draft(draft).design, draft=draft)
    Editor(hands.window).recover(draft)
    paint(hands, "0807")
    draft.forget()
    designs = [other.session.settled, hands.design]
    crash(other)
    crash(hands.page)
    other.closed()
    hands.keys("Ctrl+W")
    kept = [read_draft(each).design for each in abandoned_drafts()]
    assert kept in (designs, designs[::-1])


def test_a_full_disk_is_told_once_keeps_the_old_draft_and_catches_up_later(hands, edit, qtbot):
    edit(SAMPLE.replace("[map]", f'briefing = "{"words " * 900}"\n[map]'))
    paint(hands)
    page, path = hands.page, journal_of(hands.page)
    before = path.read_bytes()
    with full_disk(path.parent):
        for label in ("0807", "0907"):
            paint(hands, label)
            page.saving.drafts.flush()
    qtbot.waitUntil(lambda: bool(hands.asked))
    assert ["cannot be written" in text for text in hands.asked] == [True]
    assert (path.read_bytes(), page.status_bar.saved.text()) == (before, "Not saved, and no draft can be kept")
    paint(hands, "0607")
    qtbot.waitUntil(lambda: page.status_bar.saved.text() == "Not saved, but a draft is kept")
    assert read_draft(Draft("", name=path.stem)).design == hands.design


@pytest.mark.parametrize("mishap", ["deleted", "grown too long"])
def test_a_journal_starts_afresh(hands, edit, monkeypatch, mishap):
    edit()
    if mishap == "grown too long":
        monkeypatch.setattr(draft_keeper, "_SLACK", -(10**6))
    paint(hands)
    if mishap == "deleted":
        shutil.rmtree(journal_of(hands.page).parent)
    paint(hands, "0807")
    path = journal_of(hands.page)
    assert path.read_bytes().count(b"\n") == (2 if mishap == "deleted" else 1)
    assert read_draft(Draft("", name=path.stem)).design == hands.design


@pytest.mark.parametrize(("line", "words"), [(0, "cannot be recovered"), (1, "Edits lost: 2")])
def test_a_damaged_draft_says_so(hands, edit, qtbot, line, words):
    edit()
    paint(hands)
    paint(hands, "0807")
    path = journal_of(hands.page)
    crash(hands.page)
    hands.keys("Ctrl+W")
    lines = path.read_bytes().split(b"\n")
    lines[line] = lines[line].replace(b"terrain", b"\0\0")
    path.write_bytes(b"\n".join(lines))
    recover(hands)
    qtbot.waitUntil(lambda: bool(hands.asked))
    assert words in hands.asked[0]
