"""Copying the view."""

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from efsdesk.engine.journal import MapNote
from efsdesk.formats import open_file
from tests.gui.driver import RIVER, Table


def test_the_view_is_copied_with_its_caption_and_without_a_private_note(qtbot):
    table = Table.of_game(qtbot, open_file("aldwater").game(1))
    clipboard, game, pictures = QGuiApplication.clipboard(), table.game, []
    for notes in (
        (),
        (MapNote("label", ((600, 400),), "Feint", side="blue"),),
        (MapNote("label", ((600, 400),), "Go"),),
    ):
        game.journal = replace(game.journal, map_notes=notes)
        table.keys("Ctrl+Shift+C")
        pictures.append(clipboard.image())
    assert clipboard.text().startswith("The Crossing of the Aldwater")
    assert "Turn 1 of 6" in clipboard.text()
    clipboard.clear()
    assert pictures[0].width() > 400
    assert pictures[0] == pictures[1] != pictures[2]


def test_the_copy_has_trails_only_while_the_map_shows_them(qtbot):
    table = Table.open(qtbot, RIVER)
    table.page.hand.select(["panzer"])
    table.page.hand.drop(max(table.page.hand.held.lit, key=lambda space: len(table.page.hand.held.lit[space].path)))
    pictures = []
    for _ in range(2):
        table.keys("Ctrl+Shift+C", "L")
        pictures.append(QGuiApplication.clipboard().image())
    QGuiApplication.clipboard().clear()
    assert pictures[0] != pictures[1]
