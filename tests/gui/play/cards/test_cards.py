"""The log, the cards and the notes on the map keep out of the way, and keep up."""

from PySide6.QtCore import QPointF, QRectF

from efsdesk.engine.display import Counter, Face
from efsdesk.engine.draft import LogLine
from efsdesk.gui.play.board.fan import Fan
from efsdesk.gui.play.panel.log import Log
from efsdesk.gui.play.session import Question
from efsdesk.opponent.simple import RandomPlayer
from efsdesk.paint.pens import square
from tests.gui.driver import SHIFT, Table, plain_text, settle, words_in


def declaring(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.go_on()
    return table


def formatted(log):
    document = log.document()
    blocks = [document.findBlockByNumber(n) for n in range(document.blockCount())]
    runs = [[(run.format.fontWeight(), run.format.anchorHref()) for run in block.textFormats()] for block in blocks]
    return [block.text() for block in blocks], runs


def test_the_log_reads_the_same_after_moves_and_undos_as_when_it_is_opened(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    session, player = table.page.session, RandomPlayer("1")
    for n in range(45):
        if n % 4 == 3:
            session.undo()
            session.answer(True)
        else:
            session.act(player.choose(session.rules, session.seen, session.prompt))
        fresh = Log(session)
        qtbot.addWidget(fresh)
        fresh.refresh()
        assert formatted(table.page.panel.log) == formatted(fresh)
    assert len(formatted(fresh)[0]) > 15


def test_the_note_follows_the_hex_under_the_pointer_when_the_map_moves(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    canvas = table.page.canvas
    table.click_hex("1010")
    table.hover("0910")
    assert table.tip.startswith("0910")
    canvas.pan(canvas.pixel_of(table.space("0911")) - canvas.pixel_of(table.space("0910")))
    assert table.tip.startswith("0911")


def test_the_map_moves_only_as_far_as_it_takes_to_clear_a_card(qtbot):
    cards = Table.open(qtbot, "dnieper-crossing").page.cards
    cards.show_news([LogLine("Something happened")] * 12, "News")
    cards.news.move_to(0, 0)
    card = QRectF(cards.news.geometry())
    assert cards.way_out(QRectF(card.right() - 30, 20, 100, 100)) == QPointF(30, 0)
    assert cards.way_out(QRectF(20, card.bottom() - 20, 100, 100)) == QPointF(0, 20)
    assert cards.way_out(QRectF(card.right() + 1, 20, 100, 100)).isNull()


def test_a_card_takes_a_corner_that_is_clear_of_the_counters(qtbot):
    page = Table.open(qtbot, "dnieper-crossing").page
    page.cards.show_news([LogLine("Something happened")] * 12, "News")

    def hidden():
        card = QRectF(page.cards.news.geometry())
        return sum(card.contains(page.canvas.pixel_of(space)) for space in page.canvas.picture.stacks)

    chosen = hidden()
    page.cards.news.move_to(0, 0)
    assert chosen < hidden()


def test_a_fan_opens_clear_of_a_card():
    stack = [Counter(str(n), "axis", "", Face("german", "infantry"), 0) for n in range(3)]
    room, card = QRectF(0, 0, 900, 600), QRectF(10, 10, 340, 200)
    for place in ((200, 260), (390, 150)):
        assert Fan(0, stack, square(place, 50), room).box.intersects(card)
        box = Fan(0, stack, square(place, 50), room, [card]).box
        assert room.contains(box)
        assert not box.intersects(card)


def test_a_card_takes_the_other_corner_before_the_map_is_moved(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    page = table.page
    page.cards.show_news([LogLine("Something happened")] * 12, "News")
    page.cards.news.move_to(0, 0)
    seen, spot = page.canvas.visible(), page.canvas.pixel_of(table.space("0707")).toPoint()
    assert page.cards.news.geometry().contains(spot)
    page.camera.uncover(table.space("0707"))
    assert not page.cards.news.geometry().contains(spot)
    assert page.canvas.visible() == seen


def test_a_card_leaves_out_the_phases_in_which_nothing_happened(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    while "non-op" not in words_in(table.page.cards.news):
        table.go_on()
    assert "nothing to decide" in table.page.panel.log.toPlainText()
    assert words_in(table.page.cards.news).splitlines()[1] == "Game Turn Interphase"


def test_a_question_near_the_edge_of_the_view_only_nudges_the_map(qtbot):
    table = declaring(qtbot)
    canvas = table.page.canvas
    table.click_hex("1208")
    table.go_on()
    canvas.pan(canvas.pixel_of(table.space("1208")) - QPointF(500, 60))
    table.go_on()
    assert table.label(table.prompt.focus) == "1208"
    at = canvas.pixel_of(table.space("1208"))
    assert abs(at.x() - 500) < 2
    assert 80 < at.y() < 160


def test_the_chances_of_an_attack_pass_from_the_note_to_the_worksheet(qtbot):
    table = declaring(qtbot)
    table.hover("1208")
    chances = [line for line in table.tip.splitlines() if "%" in line]
    assert chances
    table.click_hex("1208")
    assert table.tip == ""
    assert all(line in words_in(table.page.panel.upper) for line in chances)


def test_a_counter_in_motion_is_held_up_by_neither_the_panel_nor_a_refusal(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    canvas, tool, inspector = table.page.canvas, table.page.tool, table.page.panel.inspector
    start, dim = (canvas.pointer_at(canvas.pixel_of(table.space(label))) for label in ("1010", "1410"))
    tool.press(start)
    tool.drag(dim)
    assert tool.aim.callout is None
    assert inspector.isHidden()
    # The refusal comes first alone, and then with the march that a drop would order.
    qtbot.waitUntil(lambda: "1410" in table.tip)
    qtbot.waitUntil(lambda: "86th Motorized Regiment" in words_in(inspector))


def test_the_status_bar_gives_each_shading_its_colour(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("F5", "F6")
    legend, theme = table.page.status_bar.legend, table.page.canvas.theme
    assert "zones of control" in plain_text(legend)
    assert all(theme.zone(style).ink[:7] in legend.text() for style in ("zoc", "supplied"))


def test_a_question_keeps_off_the_front_wherever_the_last_news_stood(qtbot):
    table = Table.open(qtbot, "smolensk")
    table.keys("Ctrl+0")
    table.page.cards.question.move_to(0)
    table.page.session.ask(Question("Go on?", "Yes", lambda: None))
    assert table.page.cards.question.across == 1


def test_the_note_beside_a_dragged_stack_leaves_the_targets_tag_in_sight(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.drag_counter(table.page.panel.ready_trays.chips[0].counter.id, "1110")
    table.click_hex("1210")
    table.click_hex("1412", keys=SHIFT)
    table.drag("1110", "1411", drop=False)
    aim, room = table.page.tool.aim, QRectF(table.page.canvas.rect())
    qtbot.waitUntil(lambda: bool(table.tip and aim.keep_clear))
    tag, _ = aim.keep_clear
    assert aim.callout.box(aim.pixel, 40, room).intersects(tag)
    assert not table.page.tool._drawing._callout_box().intersects(tag)
    table.drop("1411")


def note_hides(table, labels):
    settle()
    note, canvas = table.page.tool._drawing._callout_box(), table.page.canvas
    assert not note.isNull()
    return [label for label in labels if note.contains(canvas.pixel_of(table.space(label)))]


def test_the_note_leaves_the_hexes_that_a_bridge_may_face_in_sight(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.drag_counter(table.page.panel.ready_trays.chips[0].counter.id, "1110")
    settle()
    note, canvas = table.page.tool._drawing._callout_box(), table.page.canvas
    assert note.right() < canvas.pixel_of(table.space("1110")).x()


def test_the_note_on_a_formations_march_leaves_its_ghosts_in_sight(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Esc")
    headquarters = table.page.headquarters
    table.show("0906", "0506")
    table.down(table.hex("0906"), keys=SHIFT)
    table.move(table.hex("0506"))
    qtbot.waitUntil(lambda: headquarters.preview is not None)
    assert not note_hides(table, {table.label(move.to) for move in headquarters.preview[1].moves})
    table.up(table.hex("0506"))


def test_the_note_does_not_slip_under_a_card_or_the_minimap(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.keys("Esc")
    canvas = table.page.canvas
    table.drag("1110", "1010", drop=False)
    minimap = QRectF(canvas.minimap.geometry())
    table.move(canvas.mapTo(table.window, (minimap.topLeft() + QPointF(20, -20)).toPoint()))
    qtbot.waitUntil(lambda: bool(table.tip))
    assert not table.page.tool._drawing._callout_box().intersects(minimap)
    table.drop("1010")


def test_a_map_that_a_card_pushed_aside_comes_back_with_the_next_phase_unless_it_was_panned(qtbot):
    def offset_after(pan):
        table = Table.open(qtbot, "europa-cherbourg")
        table.keys("Esc")
        table.go_on()
        table.keys("Esc")
        canvas = table.page.canvas
        corner = canvas.visible().topLeft()
        table.page.session.ask(Question("Go on? " * 30, "Yes", lambda: None))
        settle()
        # A question keeps to the top corners, and from either it would cover the middle.
        table.page.camera.uncover(canvas.pointer_at(QPointF(canvas.width() / 2, 110)).space)
        assert canvas.visible().topLeft() != corner
        table.keys("Esc")
        canvas.pan(QPointF(0, pan))
        table.go_on()
        settle()
        return (canvas.visible().topLeft() - corner).manhattanLength()

    assert offset_after(pan=0) < 2
    assert offset_after(pan=5) > 40
