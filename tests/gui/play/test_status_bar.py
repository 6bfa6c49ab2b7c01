"""The line under the map."""

from efsdesk.engine.display import Line, Overlay, Zone
from efsdesk.gui.play.status_bar import Legend
from tests.gui.driver import Table, plain_text

NOTICE = "<b>Not bold</b> & approximate"


def test_the_caveat_stays_text_while_only_named_zones_are_shown(qtbot, tmp_path):
    file = tmp_path / "one.toml"
    file.write_text(
        f'title = "One"\nnotice = "{NOTICE}"\n[map]\ncolumns = 3\nrows = 3\n'
        '[[units]]\nid = "a"\nside = "axis"\ntype = "infantry"\nvalues = "4-4-5"\nhex = "0101"\n'
    )
    page = Table.open(qtbot, file).page
    page.canvas.set_overlays(Overlay((Zone(frozenset([4]), "limit", "east"),), (Line((4, 5), "trail", text="east"),)))
    page.status_bar.show_legend()
    assert plain_text(page.status_bar.legend) == NOTICE


def test_keys_that_do_not_fit_are_counted_and_the_tooltip_has_them_all(qtbot):
    legend = Legend(NOTICE)
    qtbot.addWidget(legend)
    meanings = [f"Shading number {number}" for number in range(6)]
    legend.show_keys(dict.fromkeys(meanings, "#336699"))
    legend.show()
    legend.resize(2000, 20)
    assert all(meaning in plain_text(legend) for meaning in meanings)
    legend.resize(400, 20)
    shown = sum(meaning in plain_text(legend) for meaning in meanings)
    assert plain_text(legend).endswith(f"and {6 - shown} more")
    assert legend.sizeHint().width() <= 400
    assert all(meaning in legend.toolTip() for meaning in meanings)
    legend.show_keys({})
    assert plain_text(legend) == NOTICE


def test_it_says_so_while_the_counters_are_hidden(qtbot):
    table = Table.open(qtbot, "aldwater")
    table.keys("Esc", "H")
    assert "Counters hidden" in table.page.status_bar.place.text()
    table.keys("H")
    assert "hidden" not in table.page.status_bar.place.text()
