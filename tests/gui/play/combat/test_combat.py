"""EFS combat, by mouse and by keyboard."""

import pytest
from PySide6.QtTest import QTest

from efsdesk.engine import overrides
from efsdesk.formats import open_file
from efsdesk.gui.play.combat.worksheet import Strip
from efsdesk.gui.play.counter_form import CounterForm
from tests.gui.driver import RIVER, Table, words_in


@pytest.fixture
def table(qtbot):
    """The Axis declaration phase, with both Axis units next to the rifle division in 0803."""
    game = open_file(RIVER).game(1)
    find = game.scenario.board.geometry.find
    for piece, label in (("rifles", "0503"), ("panzer", "0402"), ("infantry", "0403")):
        game.act(overrides.ForceMove((piece,), find(label)))
    game.act(next(offer.action for offer in game.prompt().offers if offer.role == "main"))
    return Table.of_game(qtbot, game)


def go_to_the_roll(table):
    while not (table.page.session.main_offer and table.page.session.main_offer.die):
        table.go_on()


def type_die(table, roll):
    table.click(table.page.bar.die)
    table.keys(*str(roll))


def face_that_retreats_the_defender(sheet):
    return next(n for n, face in enumerate(sheet.faces, 1) if "R" in face.partition("/")[2])


def test_a_plain_attack_takes_at_most_six_clicks(table):
    table.click_hex("0503")
    go_to_the_roll(table)
    table.go_on()
    assert table.clicks <= 6
    assert "Result" in words_in(table.page.cards.news)


def test_the_worksheet_follows_a_click_on_an_attacker(table):
    table.click_hex("0503")
    both = table.prompt.worksheet
    text = words_in(table.page.panel)
    assert f"odds {both.odds}" in text and all(item.text in text for item in both.modifiers)
    assert all(f"{float(chance):.0%}" in text for chance in both.chances.values())
    table.click_counter("infantry")
    alone = table.prompt.worksheet
    assert alone.attack < both.attack
    columns, faces = (strip for strip in table.page.panel.findChildren(Strip) if strip.isVisible())
    assert (columns.marked, tuple(faces.rows[1])) == (alone.odds, alone.faces)


def test_a_typed_die_is_used_and_one_out_of_range_is_refused(table):
    table.click_hex("0503")
    go_to_the_roll(table)
    done, faces = table.game.done, table.prompt.worksheet.faces
    type_die(table, 11)
    table.keys("Return")
    assert table.game.done == done and "1 to 10" in words_in(table.page.cards.refusal)
    table.page.bar.die.clear()
    type_die(table, 7)
    table.keys("Return")
    assert "Rolled 7" in (news := words_in(table.page.cards.news)) and f"Result {faces[6]}" in news


def test_a_loss_is_taken_by_a_click_on_the_counter(table):
    table.click_hex("0503")
    go_to_the_roll(table)
    type_die(table, next(n for n, face in enumerate(table.prompt.worksheet.faces, 1) if face.startswith("1")))
    table.go_on()
    assert table.prompt.title == "Losses"
    table.click_counter("infantry")
    assert [table.game.state.pieces[id].losses for id in ("infantry", "panzer")] == [1, 0]
    assert "Result" in words_in(table.page.cards.news)


def test_a_counter_is_changed_in_mid_combat_and_the_worksheet_follows(table):
    table.click_hex("0503")
    before = table.prompt.worksheet.defense
    table.order("rifles", "Overrule", "Change the counter")
    form = table.window.findChild(CounterForm)
    for key, text in (("stack", "many"), ("stack", "2"), ("values", "1-1-4")):
        form.form.inputs[key].selectAll()
        QTest.keyClicks(form.form.inputs[key], text)
        if text == "many":
            form.done_button.click()
            assert form.form.error.isVisible()
    form.done_button.click()
    assert table.prompt.worksheet.defense < before


def test_a_combat_is_played_by_keyboard(table):
    table.keys("T", "Return")
    for _ in range(12):
        if table.game.state.phase not in ("axis-attack-declaration", "soviet-reaction", "axis-combat"):
            break
        table.keys(*(["Ctrl+Return"] if table.page.session.main_offer else ["T", "Return"]))
        if table.page.session.question:
            table.keys("Return")
    assert any(line.text.startswith("Result") for line in table.game.log())
    assert table.game.state.phase != "axis-combat" and table.clicks == 0


def test_a_standing_choice_is_changed_in_the_drawer(table):
    table.open_tab("Standing choices")
    offer = [offer for offer in table.game.rules.settings(table.game.seen) if not offer.checked][-1]
    table.press(offer.label, table.page.panel.drawer)
    assert table.game.state.tracks[offer.action.track] == offer.action.value


def test_a_full_turn_of_dnieper_crossing_by_mouse(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    attacked = False
    for _ in range(80):
        if table.game.state.turn > 1:
            break
        prompt, main = table.prompt, table.page.session.main_offer
        if table.game.state.phase == "axis-movement" and not table.game.history:
            close_in(table)
        elif table.game.state.phase == "axis-attack-declaration" and not attacked:
            attacked = declare_an_attack(table)
        elif main and main.die:
            type_die(table, face_that_retreats_the_defender(prompt.worksheet))
            table.go_on()
        elif table.lit and prompt.title in ("Retreat", "Advance"):
            table.click_hex(next(iter(table.lit)))
        elif main and not main.refusal:
            table.go_on()
        else:
            offer = next(offer for offer in prompt.offers if not offer.refusal)
            if offer.piece:
                table.click_counter(offer.piece)
            else:
                table.press(offer.label)
    kinds = {entry.action.kind for entry in table.game.history}
    assert table.game.state.turn == 2
    assert {"move", "declare", "roll", "retreat"} <= kinds


def close_in(table):
    """Drag every strong stack that can get there next to the enemy division that the most of them can reach."""
    game, grid = table.game, table.game.scenario.board.geometry
    movers = [id for id in table.prompt.waiting if table.where(id) and game.seen.state.units[id].values[:1] in "789"]
    reach = {id: game.pick_up([id]).lit for id in movers}
    enemies = [p.space for p in game.seen.pieces.values() if p.side != game.side and p.space is not None]
    alone = [s for s in enemies if not any(e != s and grid.distance(e, s) < 3 for e in enemies)] or enemies
    target = max(alone, key=lambda s: sum(any(n in lit for n in grid.neighbours(s)) for lit in reach.values()))
    for id in movers:
        lit = game.pick_up([id]).lit
        if free := [n for n in grid.neighbours(target) if n in lit and len(game.seen.at(n)) < 2]:
            table.drag_counter(id, table.label(free[0]))
            table.accept()


def declare_an_attack(table):
    """The first that can be fought by itself and can make the defender retreat."""
    for label in list(table.lit):
        table.click_hex(label)
        faces = table.prompt.worksheet.faces
        if table.page.bar.main.isEnabled() and any("R" in face.partition("/")[2] for face in faces):
            return True
        table.press("Undo", table.page.bar)
    pytest.fail("no attack could be declared")


def test_a_unit_is_still_explained_when_a_worksheet_fills_the_panel(table):
    table.page.session.act(overrides.ForceMove(("bridge",), table.space("0303"), table.space("0403")))
    table.click_hex("0503")
    table.hover("0303")
    table.qtbot.waitUntil(lambda: "BRG-1" in table.tip)
    table.click_hex("0303")
    table.qtbot.waitUntil(lambda: not table.page.panel.inspector.visibleRegion().isEmpty())
    table.keys("Esc")
    assert table.page.panel.upper.verticalScrollBar().value() == 0
