"""Making an area scenario by mouse."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMessageBox

from efsdesk.editing import areas, roster
from efsdesk.editing.files import open_source
from efsdesk.formats import bundled_scenarios, read_scenario
from efsdesk.gui.edit.entry import Editor
from efsdesk.gui.edit.saving import Saving
from efsdesk.gui.edit.table import RecordTable
from efsdesk.gui.importing.entry import Importers
from tests.formats.importers.triplea.games import packed
from tests.gui.driver import RIGHT, SHIFT, Mouse, new_window, settle, words_in


class Designer(Mouse):
    @property
    def page(self):
        return self.window.page

    @property
    def shape(self):
        return self.page.work.shape

    def at(self, x, y):
        canvas = self.page.canvas
        return canvas.viewport().mapTo(self.window, canvas.to_pixel(QPointF(x, y)).toPoint())

    def draw(self, tool, *corners):
        self.press(tool)
        for corner in (*corners, corners[0]):
            self.click(self.at(*corner))

    def take(self, title):
        items = self.page.unit_palette.items
        items.setCurrentItem(items.findItems(title, Qt.MatchFlag.MatchStartsWith)[0])


@pytest.fixture
def designer(qtbot, monkeypatch):
    monkeypatch.setattr(Saving, "may_close", lambda self: True)
    return Designer(qtbot, new_window(qtbot))


@pytest.fixture
def drawn(designer):
    Editor(designer.window).new_areas()
    settle()
    designer.draw("Sea zone", (100, 100), (1500, 100), (1500, 1000), (100, 1000))
    designer.draw("Territory", (300, 300), (700, 300), (700, 700), (300, 700))
    designer.draw("Territory", (704, 304), (1100, 300), (1100, 700), (704, 696))
    return designer


def test_a_scenario_is_drawn_peopled_and_saved(drawn, tmp_path):
    page = drawn.page
    drawn.press("Propose borders")
    assert page.map_palette.proposals.count() == 3
    assert not drawn.shape.links
    page.map_palette.proposals.item(1).setCheckState(Qt.CheckState.Unchecked)
    drawn.press("Confirm those")
    assert drawn.shape.links == {(0, 1), (1, 2)}
    drawn.click(drawn.at(1300, 500), keys=SHIFT)
    assert (0, 2) in drawn.shape.links
    drawn.press("Units")
    for nation, x in ((0, 500), (1, 900)):
        page.unit_palette.nation.setCurrentIndex(nation)
        drawn.take("Capital")
        drawn.click(drawn.at(x, 400))
    drawn.take("Infantry")
    for button in ((), (), (), (RIGHT,)):
        drawn.click(drawn.at(900, 400), *button)
    drawn.take("Battleship")
    drawn.click(drawn.at(900, 400))
    assert "cannot be on land" in page.status_bar.hint.text()
    drawn.take("Minefield")
    drawn.click(drawn.at(730, 500))
    assert page.saving.save_to(tmp_path / "mine.toml")
    units = read_scenario(tmp_path / "mine.toml").setup.units
    assert [(u.power, u.type, u.count, u.hex, u.facing) for u in units] == [
        ("britain", "infantry", 2, 2, None),
        ("britain", "mine", 1, 2, 1),
    ]
    drawn.press("Play-test")
    assert "Germany: purchase" in words_in(drawn.page.bar)
    drawn.press("Back to the editor")


def test_a_shared_corner_moves_in_both_areas_and_undo_restores_it(drawn):
    before = drawn.shape
    drawn.press("Select")
    drawn.carry(drawn.at(700, 300), drawn.at(760, 200))
    drawn.up(drawn.at(760, 200))
    moved = drawn.shape.areas[2].rings[0][0]
    assert moved == drawn.shape.areas[1].rings[0][1] == pytest.approx((760, 200), abs=3)
    drawn.carry(drawn.at(1100, 500), drawn.at(1200, 500))
    drawn.up(drawn.at(1200, 500))
    assert len(drawn.shape.areas[2].rings[0]) == 5
    drawn.click(drawn.at(1200, 500), RIGHT)
    assert len(drawn.shape.areas[2].rings[0]) == 4
    for _ in range(3):
        drawn.page.session.undo()
    assert drawn.shape == before


def test_removing_an_area_keeps_everything_else_where_it_was():
    design = open_source(bundled_scenarios()["north-sea"]).design
    after = areas.remove(design, design.board.geometry.find("Finland"))

    def places(each):
        return {unit.id: each.board.label(unit.hex) for unit in each.units}

    assert places(after) == {id: area for id, area in places(design).items() if "finland" not in id}
    assert after.board.label(after.setup.powers[0].capital) == "Moscow"
    assert after.problems() == []


def test_every_page_of_the_set_up_opens_and_takes_a_row(designer):
    Editor(designer.window).edit(bundled_scenarios()["north-sea"])
    page = designer.page
    for n in range(page.contents.count()):
        page.contents.setCurrentRow(n)
        page.show_tab("Scenario")
        if isinstance(page.table, RecordTable):
            rows = len(page.table.model.records)
            designer.press("Add")
            assert len(page.table.model.records) == rows + 1
    page.problems.judge_now()
    assert page.problems.errors
    assert not any("failed to check" in problem.message for problem in page.problems.errors)


def test_units_follow_their_power_when_it_is_renamed_or_removed(designer):
    Editor(designer.window).edit(bundled_scenarios()["north-sea"])
    session = designer.page.session
    table = next(field for field in session.outline.fields if field.key == "powers")
    session.apply("Rename", roster.set_cells(session.settled, table, [0], table.columns[0], "russia"))
    assert session.settled.problems() == []
    session.apply("Remove", roster.remove_rows(session.settled, table, [0]))
    assert {unit.power for unit in session.settled.units} == {"germany", "britain"}


def test_an_import_opens_in_the_editor_and_says_what_is_left_out(designer, tmp_path):
    Importers(designer.window).triplea(packed(tmp_path))
    box = designer.window.findChild(QMessageBox)
    assert "hitPoints" in words_in(box)
    box.accept()
    assert designer.shape.count == 3
