import json
import zipfile

import pytest

from efsdesk.cli import main
from efsdesk.engine.game import Game
from efsdesk.formats import FileError, read_scenario
from efsdesk.formats.importers.triplea import import_triplea, package
from efsdesk.opponent import PLAYERS, play_out
from tests.area.helpers import classic

GAME = """<?xml version="1.0"?><!DOCTYPE game SYSTEM "game.dtd">
<game><info name="Two Shores"/>
<map><territory name="St. Oak"/><territory name="Elm"/><territory name="Sound" water="true"/>
<connection t1="St. Oak" t2="Sound"/><connection t1="Sound" t2="St. Oak"/><connection t1="Elm" t2="Sound"/></map>
<playerList><player name="Elms"/><player name="Oaks"/>
<alliance player="Elms" alliance="Allies"/><alliance player="Oaks" alliance="Axis"/></playerList>
<unitList><unit name="infantry"/><unit name="dreadnought"/><unit name="zeppelin"/></unitList>
<gamePlay>
<sequence><step player="Elms" maxRunCount="1"/><step player="Oaks"/><step player="Elms"/></sequence></gamePlay>
<production><productionRule name="b"><cost resource="PUs" quantity="2"/><result resourceOrUnit="infantry" quantity="1"/>
</productionRule><productionFrontier name="p"><frontierRules name="b"/></productionFrontier>
<playerProduction player="Oaks" frontier="p"/><playerProduction player="Elms" frontier="p"/></production>
<attatchmentList>
<attatchment name="unitAttatchment" attatchTo="infantry"><option name="movement" value="1"/></attatchment>
<attatchment name="unitAttatchment" attatchTo="dreadnought"><option name="isSea" value="true"/>
<option name="hitPoints" value="2"/></attatchment>
<attatchment name="territoryAttatchment" attatchTo="Elm"><option name="production" value="4"/>
<option name="capital" value="Elms"/></attatchment></attatchmentList>
<initialize><ownerInitialize><territoryOwner territory="Elm" owner="Elms"/></ownerInitialize><unitInitialize>
<unitPlacement unitType="infantry" territory="Elm" quantity="3" owner="Elms"/>
<unitPlacement unitType="infantry" territory="St. Oak" quantity="2"/>
<unitPlacement unitType="dreadnought" territory="Sound" quantity="1" owner="Oaks"/></unitInitialize></initialize>
<propertyList><property name="Low Luck" value="true"/></propertyList></game>"""
FILES = {
    "shores/map/games/shores.xml": GAME,
    "shores/map/polygons.txt": "\ufeffSt. Oak < (0,0) (99,0) (99,0) (-2,90) >\r\n\r\nElm<(200,0)(300,0)(300,90)>\r\n"
    "Sound <(0,0) (300, 0) (300,90) (0,90)>",
    "shores/map/centers.txt": "Elm  (270,20)",
}


def packed(tmp_path, **changes):
    path = tmp_path / "shores.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in FILES.items():
            old, new = changes.get(name.rpartition(".")[2] + "_" + name.split("/")[-1][0], ("", ""))
            archive.writestr(name, text.replace(old, new) if old else text)
    return path


def test_a_zip_and_its_folder_import_alike_and_say_what_is_left_out(tmp_path, capsys):
    source, out = packed(tmp_path), tmp_path / "out.toml"
    assert main(["import", "triplea", str(source), "-o", str(out), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["spaces"], answer["borders"], answer["units"]) == (3, 2, 4)
    for word in ("hitPoints", "zeppelin", "Low Luck", "2 neutral units"):
        assert word in " ".join(answer["unsupported"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.toml", "shores.zip"]
    scenario = read_scenario(out)
    assert [(power.id, power.side) for power in scenario.setup.powers] == [("oaks", "axis"), ("elms", "allies")]
    labels = [(offer.label, offer.detail) for offer in Game.start(scenario, 0).prompt().offers[1:]]
    assert labels == [("Infantry", "2 IPC"), ("Landing craft", "3 IPC"), ("Mine", "1 IPC")]
    with zipfile.ZipFile(source) as archive:
        archive.extractall(tmp_path)
    assert import_triplea(tmp_path / "shores").scenario.board == scenario.board


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"xml_s": ("</game>", "")}, r"shores.xml, line \d+: this is not valid XML"),
        ({"xml_s": ('SYSTEM "game.dtd"', '[<!ENTITY a "b">]')}, "entities"),
        ({"xml_s": ('t1="Elm"', 't1="Ash"')}, '"Ash", which is no territory'),
        ({"xml_s": ('quantity="3"', 'quantity="x"')}, "quantity of infantry in Elm"),
        ({"txt_p": ("(300,0)(", "(300,)(")}, "polygons.txt, line 3"),
        ({"txt_p": ("Elm<", "Ash<")}, 'no outline for "Elm"'),
    ],
)
def test_a_faulty_map_is_refused_with_the_cause(tmp_path, changes, message):
    with pytest.raises(FileError, match=message):
        import_triplea(packed(tmp_path, **changes))


def test_what_is_no_map_or_too_large_is_refused(tmp_path, monkeypatch):
    (tmp_path / "note.zip").write_text("no zip")
    for source, message in (
        (tmp_path, "no polygons.txt"),
        (tmp_path / "note.zip", "neither"),
        (tmp_path / "x", "no such"),
    ):
        with pytest.raises(FileError, match=message):
            import_triplea(source)
    with pytest.raises(FileError, match='no game "shore"; did you mean "shores"'):
        import_triplea(packed(tmp_path), "shore")
    monkeypatch.setattr(package, "MAX_FILE_BYTES", 1000)
    with pytest.raises(FileError, match="larger than the limit"):
        import_triplea(packed(tmp_path))


def test_the_classic_map_imports_whole_and_plays_to_an_end():
    scenario = classic().scenario
    shape = scenario.board.geometry
    assert (shape.count, scenario.board.border_count(), scenario.setup.unit_count) == (128, 309, 161)
    assert (shape.size, sum(len(a.rings) for a in shape.areas), sum(a.value for a in shape.areas)) == (
        (3500, 2000),
        173,
        147,
    )
    assert scenario.setup.types == ()
    assert all(len(shape.edge(a, b)) > 1 for a, b in shape.links)
    game = Game.start(scenario, 1)
    play_out(game, {side: PLAYERS["random"](side) for side in ("axis", "allies")})
    assert game.outcome().winner


def test_odd_spaces_in_the_outlines_and_centres_do_not_count(tmp_path):
    clean = import_triplea(packed(tmp_path)).scenario.board
    odd = packed(tmp_path, txt_p=(" ", "\u00a0"), txt_c=(" ", "\u00a0"))
    assert import_triplea(odd).scenario.board.geometry.areas == clean.geometry.areas
