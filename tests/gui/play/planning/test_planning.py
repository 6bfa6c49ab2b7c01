"""Targets, their tags, Gather and overruns in the real window."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtWidgets import QApplication

from efsdesk.engine import overrides
from efsdesk.formats import open_file, write_save
from efsdesk.formats.replacing import Writer
from efsdesk.rules.efs.combat.model import attacks
from tests.gui.driver import SHIFT, Table, settle
from tests.gui.frames import assert_like_a_whole_frame, finish_frames
from tests.rules.efs import table as efs
from tests.rules.efs.fights import tank, truck
from tests.rules.efs.table import german, soviet
from tests.rules.europa import table as europa


def two_fronts():
    ours = [
        german(f"{name}{n}", f"02{row}", "4-4-5", stack=3) for name, row in (("n", "02"), ("s", "06")) for n in "12"
    ]
    theirs = soviet("north", "0402", steps=4), soviet("south", "0406", steps=4)
    return efs.Table(*ours, *theirs, truck("0102"), truck("0106", id="lorry"), size=(7, 7)).game


def tag(table, label):
    return table.page.gathering.targets.tags[table.space(label)].text


def test_a_tag_follows_a_drag_and_each_hex_beside_the_target_shows_its_gain(qtbot):
    table = Table.of_game(qtbot, two_fronts())
    table.click_hex("0402", keys=SHIFT)
    table.drag("0202", "0302", drop=False)
    assert table.page.gathering.targets.gains[table.space("0302")].strength == 8
    qtbot.waitUntil(lambda: "to clear" in tag(table, "0402"))
    held = tag(table, "0402")
    assert all(words in held for words in ("2-1", "4 more for 3-1", "Attack Supply reaches"))
    table.drop("0302")
    assert tag(table, "0402") == held


def test_two_marks_gather_and_accept_are_one_undo_and_are_declared_unasked(qtbot):
    table = Table.of_game(qtbot, two_fronts())
    for label in ("0402", "0406"):
        table.click_hex(label, keys=SHIFT)
    marked = table.game.state
    table.keys("G")
    assert table.game.state is marked
    table.keys("Return", "Ctrl+Z")
    assert table.game.state == marked
    table.keys("Ctrl+Y")
    planned = {each.target: set(each.attackers) for each in table.page.gathering.targets.forecasts}
    assert all(planned.values())
    table.go_on()
    declared = {each.hexes[0]: {piece.id for piece in each.attackers} for each in attacks(table.game.seen).values()}
    assert declared == planned
    assert not table.page.gathering.targets.tags


def test_a_ghost_can_be_left_out_by_keyboard_and_escape_changes_nothing(qtbot):
    table = Table.of_game(qtbot, two_fronts())
    table.hover("0402")
    table.keys("G", "Esc")
    assert (table.game.done, table.page.gathering.ghosts, table.page.gathering.targets.tags) == (0, None, {})
    table.hover("0406")
    table.keys("G")
    first, *others = table.page.gathering.ghosts.cells()
    home = table.where(first)
    table.keys("Space", "Delete", "Return")
    assert table.where(first) == home
    assert all(table.game.state.pieces[id].trail for id in others)


def test_a_mark_is_saved_and_leaves_no_word_in_the_log(qtbot, tmp_path):
    table = Table.of_game(qtbot, two_fronts())
    log = list(table.game.log())
    table.hover("0402")
    table.keys("A")
    write_save(table.game, tmp_path / "game.efsgame", Writer())
    game = open_file(tmp_path / "game.efsgame").game()
    assert game.rules.planner(game.seen, "axis").targets == (table.space("0402"),)
    assert list(game.log()) == log


def test_a_europa_plan_opens_in_the_combat_phase(qtbot):
    units = europa.axis("a", "0202", "12-6"), europa.allied("d", "0402")
    table = Table.of_game(qtbot, europa.Table(*units, size=(7, 3)).game)
    table.hover("0402")
    table.keys("G", "Return")
    table.go_on()
    assert (table.game.state.phase, table.prompt.worksheet.odds) == ("axis-combat", "3:1")


def test_an_overrun_lights_up_with_its_chance_and_a_drop_makes_it(qtbot):
    table = Table.of_game(qtbot, efs.Table(tank("a", "0201", "9-7-7"), soviet("d", "0401", "1-1-4")).game)
    table.click_hex("0201")
    qtbot.waitUntil(lambda: "0401" in table.lit)
    assert table.lit["0401"].label.endswith("%")
    table.click_hex("0401")
    settle()
    assert table.game.history[0].action.kind == "overrun"


def test_resolve_all_fights_the_targets_that_were_marked_while_moving_in_europa(qtbot):
    ours = [europa.axis(f"a{row}", f"02{row}", "36-6") for row in ("02", "08")]
    theirs = [europa.allied(f"d{row}", f"04{row}") for row in ("02", "08")]
    table = Table.of_game(qtbot, europa.Table(*ours, *theirs, size=(7, 9)).game)
    for label in ("0402", "0408"):
        table.click_hex(label, keys=SHIFT)
    table.keys("G", "Return")
    table.go_on()
    table.page.session.act(overrides.Choose("standing.axis.advance", "none"))
    table.press("Resolve all")
    qtbot.waitUntil(lambda: not table.game.seen.held("allied"))


def test_a_dragged_ghost_ends_its_move_where_it_is_dropped(qtbot):
    units = europa.axis("a", "0202", "12-6"), europa.allied("d", "0402")
    table = Table.of_game(qtbot, europa.Table(*units, size=(7, 3)).game)
    table.hover("0402")
    table.keys("G")
    (assignment,) = table.page.gathering.ghosts.proposal.assignments
    other = "0303" if table.label(assignment.to) == "0302" else "0302"
    table.drag(table.label(assignment.to), other)
    table.keys("Return")
    assert table.where("a") == other


def test_the_pencil_has_the_map_whenever_its_bar_is_open_and_no_proposal_waits(qtbot):
    table = Table.of_game(qtbot, two_fronts())
    page = table.page
    table.click_hex("0402", keys=SHIFT)
    table.keys("D", "G", "Esc")
    assert page.notes.bar.is_open() and page.canvas.tool is page.notes.bar.content.pencil
    table.keys("G", "D")
    assert page.session.question is None and page.canvas.tool is page.tool


def test_a_pan_does_not_tear_a_tag_which_finds_a_new_place_once_the_view_rests(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Esc")
    table.click_hex("1208", keys=SHIFT)
    canvas, targets = table.page.canvas, table.page.gathering.targets
    table.move(table.middle_of(table.page.status_bar))
    finish_frames(canvas)
    target = table.space("1208")
    while canvas.pixel_of(target).x() < canvas.width() - 80:
        canvas.pan(QPointF(-40, 0))
        QApplication.sendPostedEvents()
    assert_like_a_whole_frame(canvas)
    qtbot.waitUntil(lambda: QRectF(canvas.rect()).contains(targets._painted[target]))


def test_the_ring_of_a_target_leaves_its_objectives_plate_whole(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Esc")
    canvas = table.page.canvas
    qtbot.waitUntil(lambda: bool(canvas.situation.objectives))
    table.show("1208")
    # The plate of Kopys lies across the lower edge of its hex.
    edge = canvas.to_pixel(QPointF(*canvas.shape.centre(table.space("1208"))) + QPointF(0, 47)).toPoint()
    crossing = QRect(edge - QPoint(8, 1), QSize(16, 3))
    before = canvas.snapshot().copy(crossing)
    table.click_hex("1208", keys=SHIFT)
    assert canvas.snapshot().copy(crossing) == before
