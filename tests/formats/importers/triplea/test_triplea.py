import json
import zipfile

import pytest

from efsdesk.cli import main
from efsdesk.engine.game import Game
from efsdesk.formats import FileError, read_scenario, write_scenario
from efsdesk.formats.importers.triplea import import_triplea, package
from efsdesk.opponent import PLAYERS, play_out
from tests.formats.importers.triplea.games import GAME, packed
from tests.rules.area.helpers import classic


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
    with pytest.raises(FileError, match="unpacks to more than the limit"):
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


def with_xml(tmp_path, *edits):
    """Imports the game with each pair of texts replaced."""
    game = GAME
    for old, new in edits:
        assert old in game
        game = game.replace(old, new)
    return import_triplea(packed(tmp_path, xml_s=(GAME, game)))


def variables(**lists):
    elements = {name: "".join(f'<element name="{each}"/>' for each in values) for name, values in lists.items()}
    written = "".join(f'<variable name="{name}">{text}</variable>' for name, text in elements.items())
    return "<map>", f"<variableList>{written}</variableList><map>"


def attachment(foreach, to, name="territoryAttachment", **options):
    written = "".join(f'<option name="{key}" value="{value}"/>' for key, value in options.items())
    text = f'<attachment foreach="{foreach}" name="{name}" attachTo="{to}">{written}</attachment>'
    return "</attatchmentList>", f"{text}</attatchmentList>"


def test_a_fee_that_closes_the_neutrals_is_kept(tmp_path):
    found = with_xml(tmp_path, ("<propertyList>", '<propertyList><property name="neutralCharge" value="9999999"/>'))
    write_scenario(found.scenario, tmp_path / "out.toml")
    assert read_scenario(tmp_path / "out.toml").setup.options.neutral_fee == 9999999


def test_a_rule_that_yields_a_resource_is_named_and_sells_nothing(tmp_path):
    rule = '<productionRule name="t"><cost resource="PUs" quantity="5"/><result resourceOrUnit="techTokens"/>'
    found = with_xml(
        tmp_path,
        ("<production>", f"<production>{rule}</productionRule>"),
        ("</productionFrontier>", '<frontierRules name="t"/></productionFrontier>'),
    )
    assert found.scenario.setup.powers == with_xml(tmp_path).scenario.setup.powers
    assert "techTokens" in " ".join(found.unsupported)


@pytest.mark.parametrize(
    ("foreach", "production", "values"),
    [
        ("$Lands$", "7", [7, 7]),
        ("$Lands$:$Worth$", "@Worth@", [2, 3]),
        ("$Lands$^$Worth$", "@Worth@", [3, 3]),
        ("$Lands$:$Some$", "@Some@", [6, 4]),
        ("$West$", "$Nine$", [9, 4]),
    ],
)
def test_variables_are_expanded(tmp_path, foreach, production, values):
    lists = variables(West=["St. Oak"], Lands=["$West$", "Elm"], Worth=[2, 3], Some=[6, ""], Nine=[9])
    to = "@West@" if foreach == "$West$" else "@Lands@"
    found = with_xml(tmp_path, lists, attachment(foreach, to, production=production))
    assert [area.value for area in found.scenario.board.geometry.areas[:2]] == values


@pytest.mark.parametrize(
    ("foreach", "to", "message"),
    [
        ("$Land$", "Elm", "no variable"),
        ("$Many$:$Lands$", "Elm", "fewer elements"),
        ("$Lands$", "@Land@", '"@Land@", which is no territory'),
        ("$Many$^$Many$", "Elm", "limit of 1,000,000"),
    ],
)
def test_what_cannot_be_expanded_is_refused(tmp_path, foreach, to, message):
    with pytest.raises(FileError, match=message):
        with_xml(tmp_path, variables(Lands=["Elm"], Many=range(1001)), attachment(foreach, to))


def test_variables_that_double_each_other_meet_the_limit(tmp_path):
    with pytest.raises(FileError, match="limit"):
        with_xml(tmp_path, variables(**{f"v{n}": [f"$v{n - 1}$"] * 2 for n in range(60)}))


@pytest.mark.parametrize(("attack", "kind", "count"), [(0, "gun", 1), (2, "land", 3)])
def test_a_unit_that_fires_only_at_attacking_aircraft_is_a_gun_unless_it_attacks(tmp_path, attack, kind, count):
    found = with_xml(tmp_path, attachment("", "infantry", "unitAttachment", isAAforCombatOnly="true", attack=attack))
    setup, account = found.scenario.setup, " ".join(found.unsupported)
    assert (setup.types[0].kind, setup.units[0].count) == (kind, count)
    assert ("2 infantry in Elm" if kind == "gun" else "isAAforCombatOnly") in account


def test_nothing_is_dropped_or_zeroed_in_silence(tmp_path):
    oil = '<resourceInitialize><resourceGiven player="Oaks" resource="Oil" quantity="4"/></resourceInitialize>'
    found = with_xml(
        tmp_path,
        attachment("", "Sound", production=2),
        attachment("", "St. Oak", production=-3, capital="Oaks"),
        ('unitType="dreadnought"', 'unitType="dreadnought" hitsTaken="1"'),
        ("</unitInitialize>", f'<heldUnits unitType="infantry" player="Oaks" quantity="5"/></unitInitialize>{oil}'),
    )
    assert [unit.count for unit in found.scenario.setup.units if unit.hex is None] == [5]
    for word in ("nothing: Sound", "not -3", "none: St. Oak", "dreadnought in Sound", "Oil"):
        assert word in " ".join(found.unsupported)
