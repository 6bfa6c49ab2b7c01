import pytest

from efsdesk.formats import open_file
from efsdesk.gui.window import MainWindow
from tests.editing.helpers import SAMPLE

PANZERS = "".join(
    f'[[units]]\nid = "{id}"\nname = "{name}"\nside = "axis"\ntype = "{type}"\nvalues = "4-4-7"\nhex = "0101"\n'
    f'formation = "{formation}"\n'
    for id, name, type, formation in [
        ("a", "10th Motorcycle Battalion", "recon", "4th Panzer Division"),
        ("b", "7th Panzer Regiment", "armor", "10th Panzer Division"),
        ("c", "69th Motorized Regiment", "motorized-infantry", "10 Pz"),
        ("d", "100th Panzer Battalion", "armor", ""),
    ]
)
TEXT = SAMPLE.replace("names = [", 'names = [{ text = "Łódź", hex = "0505" }, { text = "Königsberg", hex = "0606" }, ')
FOUND = {
    "lodz": ["Łódź"],
    "Koenigsberg": ["Königsberg"],
    "koen": ["Königsberg"],
    "10th Panzer": ["7th", "69th", "10th"],
    "4th Panzer Division": ["10th"],
    "7 pz": ["7th"],
    "armor": ["7th", "100th"],
    "armour": ["7th", "100th"],
    "zouaves": [],
    "?": [],
}


@pytest.mark.parametrize("playing", [False, True])
def test_find_knows_places_formations_and_types(hands, edit, qtbot, playing):
    path = edit(TEXT + PANZERS)
    window = hands.window
    if playing:
        window = MainWindow(open_file(str(path)))
        qtbot.addWidget(window)
    search = window.page.search
    for typed, expected in FOUND.items():
        search.textEdited.emit(typed)
        found = [hit.text.split()[0] for hit in search.hits]
        assert sorted(found) == sorted(expected), typed
    search.textEdited.emit("10th Panzer")
    assert search.hits[-1].text.startswith("10th Motorcycle")
    qtbot.keyClick(search, "\x1b")
