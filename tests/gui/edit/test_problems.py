import json
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from efsdesk.cli import main
from efsdesk.gui.edit import problems as problem_list
from efsdesk.gui.edit.page import EditPage
from tests.gui.edit.helpers import LEFT, click, type_into

FAULTY = """\
title = "Ten faults"
turns = 4
units = [
  { id = "a", side = "axis", type = "infantry", size = "division", values = "8-9-5", hex = "0101" },
  { id = "b", side = "axis", type = "infantry", size = "division", values = "8-9-5", hex = "0101" },
  { id = "swimmer", side = "axis", type = "infantry", values = "1-1-5", hex = "0104" },
  { id = "train", side = "axis", type = "armored-train", values = "1-1-48", hex = "0202" },
  { id = "bridge", side = "axis", type = "bridge", hex = "0302", facing = "0303" },
  { id = "far", side = "axis", type = "infantry", values = "1-1-5", hex = "2003" },
  { id = "late", side = "axis", type = "infantry", values = "1-1-5", arrives = 9 },
  { id = "typo", side = "axis", type = "infantry", values = "8-9", hex = "0102" },
]
[map]
columns = 20
rows = 4
terrain.sea = ["0104", "0404"]
routes.rail = [["0101", "0201", "0301", "0401", "0501"]]
[start]
converted-rail = ["0101", "0201", "0501"]
[supply]
axis = ["0101", "0404"]
[victory]
threshold = 1
[[weather]]
turn = 2
"""
# What the message says, then where a click leads: the page, the hex and the unit.
PLANTED = [
    ("overstacked", "Order of battle", "0101", "b"),
    ("land unit at sea", "Order of battle", "0104", "swimmer"),
    ("rail", "Order of battle", "0202", "train"),
    ("river", "Order of battle", "0302", "bridge"),
    ("unsupplied", "Order of battle", "2003", "far"),
    ("after the last turn", "Order of battle", None, "late"),
    ("not attack-defense-MA", "Order of battle", "0102", "typo"),
    ("broken rail", "Supply and railways", "0501", None),
    ("source 0404 is at sea", "Supply and railways", "0404", None),
    ('"fixed" or "climate"', "Weather", None, None),
]


def test_ten_planted_faults_are_each_listed_and_a_click_goes_there(hands, edit, qtbot, capsys):
    path = edit(FAULTY)
    page, problems = hands.page, hands.page.problems
    qtbot.waitUntil(lambda: problems.judged is not None)
    main(["check", str(path), "--json"])
    assert [p.message for p in problems.problems] == [
        p["message"] for p in json.loads(capsys.readouterr().out)["problems"]
    ]
    hands.keys("F8")
    for words, title, label, unit in PLANTED:
        row = next(n for n, p in enumerate(problems.problems) if words in p.message and p.unit == (unit or ""))
        page.canvas.marked = None
        problems.scrollToItem(problems.item(row))
        QTest.mouseClick(problems.viewport(), LEFT, pos=problems.visualItemRect(problems.item(row)).center())
        QApplication.processEvents()
        assert (page.section.title, page.canvas.marked) == (title, label and hands.at(label))
        assert label is None or page.canvas.visible().contains(*hands.design.grid.centre(hands.at(label)))
        assert unit is None or [hands.design.units[n].id for n in page.session.selection] == [unit]


def test_the_list_follows_the_edits(hands, edit, qtbot):
    edit(FAULTY)
    problems = hands.page.problems
    qtbot.waitUntil(lambda: "at sea in 0104" in str(problems.problems))
    type_into(hands.page.tray.order, "swimmer 0203")
    qtbot.waitUntil(lambda: "at sea in 0104" not in str(problems.problems))


def test_a_draft_with_errors_shows_and_saves_but_is_not_played(hands, edit):
    path = edit(FAULTY)
    assert sum(map(len, hands.page.canvas.picture.stacks.values())) == 7
    type_into(hands.page.tray.order, "swimmer 0404")
    click(hands.page.play_button)
    assert isinstance(hands.page, EditPage)
    assert hands.page.problems.isVisible()
    hands.keys("Ctrl+S")
    changed = set(path.read_text().splitlines()) - set(FAULTY.splitlines())
    assert ["swimmer" in line and "0404" in line for line in changed] == [True]


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_a_large_design_is_checked_in_a_second_process_or_failing_that_here(hands, edit, qtbot, monkeypatch, python):
    checked_here = []
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(problem_list, "problems_of", lambda design: checked_here.append(design) or design.problems())
    edit(FAULTY.replace("columns = 20\nrows = 4", "columns = 60\nrows = 40"))
    qtbot.waitUntil(lambda: hands.page.problems.judged is not None, timeout=60_000)
    assert hands.page.problems.problems == hands.design.problems() != []
    assert bool(checked_here) == (python == "no-such-python")
