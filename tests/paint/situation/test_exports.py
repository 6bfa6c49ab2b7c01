"""The situation map on paper."""

import pytest

from efsdesk.cli import main
from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.formats import open_file
from efsdesk.gui.printing.available import ticks
from efsdesk.paint.subject import Subject
from tests.paint.pages.helpers import needs, pdf_text

pytestmark = pytest.mark.usefixtures("qapp")


def printed(tmp_path, *options):
    path = tmp_path / "map.pdf"
    assert main(["export", "europa-riga", "-o", str(path), "--stacks", "top", *options]) == 0
    return pdf_text(path)


@needs("pdftotext")
def test_the_legend_explains_the_layers_and_an_objective_is_named_once(tmp_path):
    text = printed(tmp_path, "--show", "strengths")
    assert all(words in text for words in ("Front (teeth: Allied", "Allied-held objective", "Axis defense strength"))
    assert text.count("Ostrov") == 1


@needs("pdftotext")
def test_without_the_layers_the_map_names_its_own_towns(tmp_path):
    text = printed(tmp_path, "--hide", "front,objectives")
    assert not any(words in text for words in ("Front (", "-held", "defense strength"))
    assert text.count("Ostrov") == 1


def test_the_dialog_offers_the_layers():
    assert LAYERS.keys() <= ticks(Subject(open_file("europa-riga").game(1))).keys()
