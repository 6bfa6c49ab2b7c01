"""Victory conditions entered in the editor."""

from efsdesk.editing import threshold
from efsdesk.rules.hexwar.victory_terms import ExitTerms
from tests.gui.edit.helpers import click, type_into


def test_an_exit_is_painted_and_read_back(hands, edit):
    edit()
    hands.open_page("Victory: exits")
    click(hands.page.table.adder)
    panel = hands.page.panel
    type_into(panel.row_form.inputs["each-unit"], "2")
    click(panel.row_form.pickers["at"])
    hands.stroke("0803")
    assert hands.design.setup.victory.exits == (ExitTerms(side="axis", at=(hands.at("0803"),), each_unit=2),)
    assert "0803" in panel.sentences.text()


def test_points_by_date_and_levels_are_typed_and_the_levels_move_together(hands, edit):
    edit()
    hands.open_page("Victory")
    hands.click_cell(0, "VP by date")
    hands.type_in_cell("5, 5, 1")
    assert hands.design.setup.victory.places[0].capture == (5, 5, 1)
    hands.open_page("Victory: levels")
    for lead, winner in (("4", "Axis"), ("2", "")):
        click(hands.page.table.adder)
        type_into(hands.page.panel.row_form.inputs["at-least"], lead)
        if winner:
            choice = hands.page.panel.row_form.inputs["side"]
            choice.setCurrentText(winner)
            choice.activated.emit(choice.currentIndex())
    assert threshold.threshold_of(hands.design) == 4
    levels = threshold.with_threshold(hands.design, 7).setup.victory.levels
    assert [(level.at_least, level.side) for level in levels] == [(7, "axis"), (5, None)]
