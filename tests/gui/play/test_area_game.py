"""The area game by mouse."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLabel

from efsdesk.gui.play.combat.battle_board import Dice
from efsdesk.gui.play.panel.steppers import Stepper, TallyRow
from efsdesk.paint.curves import along
from tests.gui.driver import CONTROL, RIGHT, SHIFT, Table, plain_text, words_in
from tests.rules.area.helpers import Board


class AreaTable(Table):
    def pixel(self, point):
        return self._in_window(self.page.canvas.to_pixel(point))

    def token(self, area, name):
        self.show(area)
        placed = self.page.canvas.stacks.placed(self.space(area))
        return self.pixel(next(rect for token, rect in placed if token.name.startswith(name)).center())

    def send(self, area, name, to, drop=True):
        self.show(area, to)
        self._drag(self.token(area, name), to, drop)

    def shown(self, kind):
        words_in(self.page.panel)
        return [each for each in self.page.panel.findChildren(kind) if each.isVisible()]

    def at(self, area, side):
        now = self.game.seen
        return now.listed(piece for piece in now.at(self.space(area)) if piece.side == side)


@pytest.fixture
def table(qtbot):
    return AreaTable.open(qtbot, "north-sea")


def test_buying_placing_and_laying_mines(table):
    for _ in range(3):
        table.click(next(row for row in table.shown(TallyRow) if row.offer.label == "Mine").stepper.more)
    table.click(next(row for row in table.shown(TallyRow) if row.offer.label == "Mine").stepper.fewer)
    assert "17 IPC left" in words_in(table.page.bar)
    for _ in range(3):
        table.go_on()
    table.show("Moscow")
    table._drag(table.middle_of(table.page.panel.ready_trays.chips[0]), "Moscow", True)
    assert "4 mines" in table.at("Moscow", "allies")
    tokens = table.page.canvas.stacks.placed(table.space("Moscow"))
    table.click(table.pixel(next(rect for token, rect in tokens if token.id in table.prompt.waiting).center()))
    assert set(table.lit) == {"Leningrad", "Smolensk", "Archangel", "Don"}
    border = table.page.canvas.shape.edge(table.space("Moscow"), table.space("Smolensk"))
    table.click(table.pixel(QPointF(*along(border, 0.5)) + QPointF(5, 0)))
    laid = [f for f in table.page.session.picture.minefields if f.space == table.space("Moscow")]
    assert [(table.label(field.across), field.count) for field in laid] == [("Smolensk", 2)]


def test_some_or_all_of_a_token_attack_and_the_tip_gives_the_chances(table):
    table.go_on()
    table.click(table.token("Smolensk", "Infantry"))
    assert len(table.page.hand.pieces) == 4
    table.click(table.shown(Stepper)[0].fewer)
    table.click(table.token("Smolensk", "Armor"), keys=CONTROL)
    assert set(table.lit) == {"Baltic States", "Belarus", "Ukraine"}
    table.hover("Moscow")
    assert "AA-MOV-3" in table.tip
    table.send("Smolensk", "Infantry", "Ukraine", drop=False)
    assert "Attacker wins" in table.tip
    table.drop("Ukraine")
    assert table.at("Ukraine", "allies") == "3 infantry and 1 armor"
    table.click(table.token("Don", "Infantry"), keys=SHIFT)
    table.click_hex("Ukraine")
    assert table.at("Don", "allies") == "2 infantry"
    table.go_on()
    assert "Attacker wins" in words_in(table.page.panel)
    table.click_hex("Ukraine")
    assert "Round 1 in Ukraine" in "\n".join(line.text for line in table.game.log())


def test_loading_landing_and_choosing_a_loss_on_the_map(qtbot):
    board = Board("uk infantry Home, uk armor Home, uk 2 transport Strait, ger 9 mine Coast>Strait", seed=3)
    table = AreaTable.of_game(qtbot, board.game)
    table.send("Home", "Infantry", "Strait")
    table.send("Home", "Armor", "Strait")
    table.send("Strait", "Infantry", "Coast", drop=False)
    assert "Crosses 9 mines" in table.tip
    table.drop("Coast")
    table.send("Strait", "Armor", "Coast")
    board.end("1 6 6 6 6 6 6 6 6")
    table.page.session.refresh()
    table.page.cards.dismiss()
    table.click(table.token("Coast", "Armor"))
    assert (board.owner("Coast"), board.at("Coast")) == ("uk", "1 infantry")


def test_the_menu_of_a_token_acts_on_all_its_units(table):
    table.click(table.token("Don", "Infantry"), RIGHT)
    table.pick("Overrule", "Take off the map", "the units lost")
    assert table.at("Don", "allies") == "nothing"


def test_twelve_are_bought_by_typing_and_placed_with_one_click(qtbot):
    board = Board("uk factory Home", phase="purchase", powers={"uk": {"cash": 46}})
    table = AreaTable.of_game(qtbot, board.game)
    table.click(table.shown(TallyRow)[0].stepper.figure.lineEdit())
    table.keys("1", "2", "Return")
    assert (board.stage, board.cash("uk"), board.game.done) == ("uk-purchase", 10, 1)
    table.click(table.shown(TallyRow)[1].stepper.all)
    table.go_on()
    table.press("Place all in Home")
    assert board.at("Home") == "12 infantry, 2 armor and 1 factory"


def test_the_other_tokens_stay_where_they_are_when_one_leaves(table):
    def places():
        return {token.name: rect for token, rect in table.page.canvas.stacks.placed(table.space("Smolensk"))}

    table.go_on()
    before = places()
    table.send("Smolensk", "Infantry", "Ukraine")
    assert places() == {name: rect for name, rect in before.items() if not name.startswith("Infantry")}


def test_the_board_shows_the_last_battle_after_its_phase_has_ended(qtbot):
    board = Board("su 2 armor March, su infantry Rus, ger infantry East", "su").move("2 armor", "March", "East")
    table = AreaTable.of_game(qtbot, board.game)
    card = table.page.cards.news
    board.fight("East", "2 5 1")
    table.page.session.refresh()
    assert board.stage == "su-non-combat-movement"
    assert "takes East" in words_in(card)
    assert [dice.volley.rolls for dice in card.findChildren(Dice) if dice.isVisible()] == [(2, 5), (1,)]
    table.send("Rus", "Infantry", "March")
    assert card.isHidden()
    table.keys("Shift+B")
    assert "takes East" in words_in(card)


def test_the_computer_plays_one_ally_and_hands_over_to_the_other(qtbot, table):
    table.page.pilot.set_speed("instant")
    table.page.session.seat("axis", "computer")
    table.press("Players")
    table.pick("USSR: a person", "The computer")
    qtbot.waitUntil(lambda: table.game.state.phase == "britain-purchase", timeout=30_000)
    assert not table.page.session.watching


def test_a_list_in_a_briefing_stays_a_list(qtbot):
    table = AreaTable.of_game(qtbot, Board(briefing="Left\nout:\n- one\n  thing\n- another").game)
    table.keys("B")
    shown = [plain_text(each) for each in table.page.cards.sheet.findChildren(QLabel) if each.isVisible()]
    assert shown[1:4] == ["Left out:", "• one thing", "• another"]
