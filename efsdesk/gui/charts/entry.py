"""The ways into the chart editor: from a game, from a design, and from the start page."""

from functools import partial

from msgspec.structs import replace

from efsdesk.gui.charts.dialog import ChartEditor, Tables
from efsdesk.gui.dialogs import complain
from efsdesk.gui.edit.design_page import DesignPage
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.shell import Shell
from efsdesk.rules import RULESET_NAMES, ruleset


def edit_charts(window: Shell) -> ChartEditor | None:
    """From the start page it is for the main game."""
    page = window.page
    if isinstance(page, PlayPage):
        rules, tables = page.session.rules, page.session.game.scenario.setup.charts
        use = "Use in this game", partial(_in_game, page)
        kinds = page.session.board.kinds
    elif isinstance(page, DesignPage):
        rules, tables = page.session.settled.rules, page.session.settled.setup.charts
        use = "Use in this scenario", partial(_in_design, page)
        kinds = page.session.settled.board.kinds
    else:
        rules, tables, use, kinds = ruleset(RULESET_NAMES[0]), {}, None, {}
    if not rules.chart_forms(rules.house_charts()):
        complain(window, "There are no charts to replace", f"{rules.title} keeps its figures in the scenario.")
        return None
    dialog = ChartEditor(window, rules, tables, use, kinds)
    dialog.open()
    return dialog


def _in_game(page: PlayPage, tables: Tables) -> None:
    page.hand.clear()
    page.session.game.use_charts(tables)
    page.forget_reference()
    page.session.refresh()
    page.session.said.emit(f"From now on this game uses {'your own' if tables else 'the house'} charts")


def _in_design(page: DesignPage, tables: Tables) -> None:
    design = page.session.settled
    page.session.apply("Change the charts", design.with_setup(replace(design.setup, charts=dict(tables))))
    page.session.said.emit(f"This scenario uses {'your own' if tables else 'the house'} charts")
