import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QLabel

from efsdesk.cli import main
from efsdesk.engine.game import Game
from efsdesk.formats import bundled_scenarios, read_scenario
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.printing.form import Form
from efsdesk.gui.printing.memory import Choices
from efsdesk.paint.map.areas import land_colour
from efsdesk.paint.output.export import checked, write
from efsdesk.paint.output.options import PRESETS
from efsdesk.paint.subject import Subject
from tests.rules.area.helpers import Board


@pytest.fixture
def north_sea(qapp):
    return read_scenario(bundled_scenarios()["north-sea"])


def test_a_page_shows_names_minefields_and_a_legend(qapp, tmp_path):
    assert main(["export", "north-sea", "-o", str(tmp_path / "map.svg")]) == 0
    text = (tmp_path / "map.svg").read_text(encoding="utf-8")
    for words in ("Normandy", "4 GER", "Minefield", "Landing craft"):
        assert f">{words}<" in text
    assert "hexes" not in text


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "markers"])
def test_every_preset_prints(north_sea, preset, tmp_path):
    document = checked(Subject(Game.start(north_sea, 0)), PRESETS[preset][1], "pdf")
    assert write(document, tmp_path / "out.pdf", 72)[0].stat().st_size > 5000


def test_a_captured_territory_changes_colour_on_the_canvas(qtbot):
    t = Board("su infantry March", "su")
    canvas = Canvas(t.game.scenario.board)
    qtbot.addWidget(canvas)
    for owner in ("Reich", "Rus"):
        picture = t.game.rules.picture(t.now)
        canvas.set_picture(picture)
        image: QImage = canvas.tiles.overview()
        at = [round(n * image.width() / 1000) for n in (220, 220)]
        assert image.pixelColor(*at) == QColor(land_colour(canvas.theme, picture.holdings[t.space(owner)]))
        if owner == "Reich":
            t.move("infantry", "March", "East").end()


def test_the_print_dialog_offers_nothing_that_only_hexes_have(north_sea):
    form = Form(Subject(north_sea), Choices(), None, printing=False)
    assert "numbers" not in form.ticks and form.preset.findData("markers") == form.stacks.findData("top") == -1
    assert not any("Hex size" in label.text() for label in form.findChildren(QLabel))
