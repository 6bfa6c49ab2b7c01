"""The log, the cards and the notes on the map keep out of the way, and keep up."""

from PySide6.QtCore import QPointF, QRectF

from efsdesk.engine.display import Counter, Face
from efsdesk.engine.draft import LogLine
from efsdesk.gui.play.fan import Fan
from efsdesk.gui.play.log import Log
from efsdesk.opponent.simple import RandomPlayer
from efsdesk.paint.pens import square
from tests.gui.driver import Table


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
    notices = Table.open(qtbot, "dnieper-crossing").page.notices
    notices.show_news([LogLine("Something happened")] * 12, "News")
    card = QRectF(notices.news.geometry())
    assert notices.way_out(QRectF(card.right() - 30, 20, 100, 100)) == QPointF(30, 0)
    assert notices.way_out(QRectF(20, card.bottom() - 20, 100, 100)) == QPointF(0, 20)
    assert notices.way_out(QRectF(card.right() + 1, 20, 100, 100)).isNull()


def test_a_fan_opens_clear_of_a_card():
    stack = [Counter(str(n), "axis", "", Face("german", "infantry"), 0) for n in range(3)]
    room, card = QRectF(0, 0, 900, 600), QRectF(10, 10, 340, 200)
    for place in ((200, 260), (390, 150)):
        assert Fan(0, stack, square(place, 50), room).box.intersects(card)
        box = Fan(0, stack, square(place, 50), room, [card]).box
        assert room.contains(box)
        assert not box.intersects(card)
