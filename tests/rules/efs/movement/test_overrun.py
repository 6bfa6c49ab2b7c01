"""Overruns (OVR-1 to OVR-12)."""

import pytest

from tests.rules.efs.table import Table, german, row, soviet, unit


def panzer(hex="0101", attack=8, move=7, id="u", **more):
    return german(id, hex, f"{attack}-7-{move}", "armor", "regiment", **more)


def victim(hex="0301", id="enemy", values="1-1-4", **more):
    return soviet(id, hex, values, size="regiment", steps=2, **more)


PIONEERS = german("pioneers", "0101", "1-1-7", "engineer", "battalion", traits=["motorized"])


def price(table, ids="u", label="0301"):
    return table.cost(ids, label, "overrun")


def why_not(table, ids="u", label="0301"):
    return table.why_not(ids, label, "overrun")


def sheet(table, ids="u"):
    return table.reach(ids, "overrun").tip(table.hex("0301")).worksheet


@pytest.mark.parametrize(
    ("side", "type", "more", "allowed"),
    [
        ("axis", "armor", {}, True),
        ("axis", "infantry", {}, False),
        ("axis", "cavalry", {}, False),
        ("axis", "armor", {"nationality": "romanian"}, False),
        ("axis", "anti-tank", {"traits": ["orange"]}, False),
        ("soviet", "cavalry", {}, True),
        ("soviet", "motorized-infantry", {"traits": ["nkvd"]}, False),
    ],
)
@pytest.mark.parametrize("phase", ["movement", "motorized-movement"])
def test_who_may_overrun(side, type, more, allowed, phase):
    """OVR-1."""
    enemy = unit("enemy", "soviet" if side == "axis" else "axis", "infantry", "1-1-4", "0301")
    table = Table(unit("u", side, type, "8-7-8", "0101", **more), enemy, phase=f"{side}-{phase}")
    assert price(table) == 3 if allowed else "OVR-1" in why_not(table)


def test_a_stack_must_have_begun_together():
    """OVR-1."""
    table = Table(panzer(attack=3), panzer(attack=3, id="b"), panzer("0201", 3, id="c"), victim("0401"))
    assert price(table, "u,b", "0401") == 4
    table.move("u,b", "0201")
    assert price(table, "u,b", "0401") == 3
    assert why_not(table, "u,c", "0401") == ("OVR-1",)


def test_a_stack_takes_a_way_that_all_its_units_can():
    """OVR-1: the cavalry's own best way is through the swamp."""
    stack = (soviet("horse", "0101", "5-2-20", "cavalry"), soviet("tanks", "0101", "5-3-12", "armor"))
    keys = {"size": (4, 2), "terrain": {"swamp": ["0201"], "hill": ["0102", "0202"]}}
    table = Table(*stack, german("enemy", "0401", "1-1-4"), phase="soviet-motorized-movement", **keys)
    assert (price(table, "horse", "0401"), price(table, "horse,tanks", "0401")) == (6, 7)


def test_the_price_is_the_entry_cost_and_one_more():
    """OVR-2."""
    keys = {"terrain": {"woods": ["0301"]}, "hexsides": {"river": ["0201/0301"]}}
    assert price(Table(panzer("0201", move=4), victim(), **keys)) == 4
    assert why_not(Table(panzer("0201", move=3), victim(), **keys)) == ("OVR-2",)


def test_the_launching_hex_is_free_of_the_targets_zoc_but_not_of_anothers():
    """OVR-3."""
    table = Table(panzer(move=3), victim())
    assert price(table) == 3
    table.move("u", "0201")
    assert price(table) == 1
    assert why_not(Table(panzer("0201"), victim(), victim("0101", "other"))) == ("OVR-3",)


@pytest.mark.parametrize(
    ("keys", "allowed"),
    [
        ({"weather": "frost"}, True),
        ({"weather": "mud"}, False),
        ({"weather": "snow"}, False),
        ({"weather": "lingering-mud"}, True),
        ({"weather": "lingering-mud", "terrain": {"woods": ["0301"]}}, False),
        ({"terrain": {"swamp": ["0301"]}}, False),
        ({"weather": "frost", "terrain": {"swamp": ["0301"]}}, True),
        ({"terrain": {"mountain": ["0301"]}}, False),
        ({"hexsides": {"major-river": ["0201/0301"]}}, False),
    ],
)
def test_weather_and_ground(keys, allowed):
    """OVR-4."""
    table = Table(panzer(), victim(), routes={"main-road": [row(1, 4)]}, **keys)
    assert price(table) if allowed else "OVR-4" in why_not(table)


def test_only_strengths_count():
    """OVR-5."""
    guns = (german("gun", "0201", "4-1-5", "artillery"), soviet("their-gun", "0401", "4-1-5", "artillery"))
    recon = german("recon", "0101", "3-2-9", "recon", "battalion")
    found = sheet(Table(panzer(), recon, victim(values="1-2-4"), *guns), "u,recon")
    assert (found.attack, found.defense, found.odds, found.drm) == (11, 2, "5-1", 0)


@pytest.mark.parametrize(
    ("keys", "least"),
    [
        ({}, 5),
        ({"terrain": {"town": ["0301"]}}, 5),
        ({"terrain": {"city": ["0301"]}}, 12),
        ({"terrain": {"major-city": ["0301"]}}, 12),
        ({"start": {"strongpoints": {"soviet": ["0301"]}}}, 12),
        ({"hexsides": {"fortified-line": ["0301/0201"]}}, 12),
    ],
)
def test_the_least_odds(keys, least):
    """OVR-6."""
    assert price(Table(panzer(attack=least - 1), PIONEERS, victim(), **keys), "u,pioneers")
    assert "OVR-6" in why_not(Table(panzer(attack=least - 2), PIONEERS, victim(), **keys), "u,pioneers")


@pytest.mark.parametrize(("tried", "ends"), [("0-0-0", "0301"), ("0-3-0", "0201")])
def test_an_untried_defender_is_revealed_once_the_price_is_paid(tried, ends):
    """OVR-7."""
    table = Table(panzer(), soviet("enemy", "0301", "?-?-0", "ur-mg", "battalion", back=tried))
    lines = table.move("u", "0301", "overrun").log
    assert table.where("u") == ends
    assert "OVR-7" in table.cited() and not any(line.kind == "roll" for line in lines)
    assert table.cost("u", "0101") == (2 if ends == "0301" else None)


@pytest.mark.parametrize(
    ("odds", "faces"),
    [
        (5, "S S S S F F F F F1 F1"),
        (6, "S1 S S S S F F F F F1"),
        (7, "S1 S1 S S S S F F F F1"),
        (8, "S1 S1 S1 S S S S F F F"),
        (9, "S1 S1 S1 S S S S S F F"),
        (10, "S1 S1 S1 S1 S S S S F F"),
        (11, "S1 S1 S1 S1 S S S S S F"),
        (30, "S1 S1 S1 S1 S1 S S S S F"),
    ],
)
def test_the_table(odds, faces):
    """OVR-8."""
    assert sheet(Table(panzer(attack=odds), victim())).faces == tuple(faces.split())


@pytest.mark.parametrize(
    ("keys", "traits", "drm"),
    [
        ({"terrain": {"marsh": ["0301"]}}, [], 2),
        ({"terrain": {"woods": ["0301"]}}, [], 2),
        ({"terrain": {"hill": ["0301"]}}, [], 2),
        ({"terrain": {"woods": ["0301"], "hill": ["0301"]}}, ["overrun", "out-of-supply"], 2),
        ({"hexsides": {"river": ["0201/0301"]}}, [], 2),
        ({"terrain": {"city": ["0301"]}}, [], 2),
        ({"start": {"strongpoints": {"soviet": ["0301"]}}}, ["overrun"], 2),
        ({"start": {"strongpoints": {"soviet": ["0301"]}}, "terrain": {"city": ["0301"]}}, [], 3),
        ({}, ["overrun", "out-of-supply"], -2),
    ],
)
def test_the_modifiers(keys, traits, drm):
    """OVR-8."""
    assert sheet(Table(panzer(attack=12), PIONEERS, victim(traits=traits), **keys), "u,pioneers").drm == drm


def test_failure_ends_the_move_and_cavalry_takes_the_loss():
    """OVR-9."""
    stack = (soviet("horse", "0101", "2-2-8", "cavalry", steps=2), soviet("tanks", "0101", "3-3-8", "armor", steps=2))
    table = Table(*stack, german("enemy", "0301", "1-1-4"), phase="soviet-motorized-movement")
    table.move("tanks,horse", "0301", "overrun", rolls=[9])
    assert (table.piece("horse").losses, table.piece("tanks").losses) == (1, 0)
    assert (table.where("tanks"), table.where("enemy"), table.cost("tanks", "0101")) == ("0201", "0301", None)


def test_success_drives_the_defenders_off_and_the_stack_goes_on():
    """OVR-10, HQ-9."""
    table = Table(panzer(attack=12), victim(), soviet("hq", "0301", "0-1-5", "hq", "army"))
    table.move("u", "0301", "overrun", rolls=[3])
    assert [table.where(id) for id in ("u", "enemy", "hq")] == ["0301", "0501", "0501"]
    assert "overrun" in table.piece("enemy").marks and "non-op" in table.piece("hq").marks
    assert table.piece("enemy").losses == 0
    assert table.reach("u").lit[table.hex("0401")].label == "3"


def test_the_overrunning_player_chooses_the_retreat_and_another_zoc_stops_the_stack():
    """OVR-10."""
    table = Table(panzer(move=9), victim(), victim("0401", "other"), size=(6, 3))
    table.move("u", "0301", "overrun", rolls=[1])
    assert (table.prompt.side, table.piece("enemy").losses) == ("axis", 1)
    table.click("0501")
    assert table.where("u") == "0301"
    assert table.cost("u", "0201") is price(table, label="0401") is None


def test_the_overrun_marker_takes_the_zoc_until_its_owners_engineering_phase():
    """OVR-11."""
    table = Table(panzer(), victim())
    table.move("u", "0301", "overrun", rolls=[4])
    assert table.cost("u", "0401") == 1
    table.until("soviet-movement")
    assert "overrun" in table.piece("enemy").marks
    table.until("axis-movement")
    assert table.cost("u", "0401") == 2


def test_the_same_defenders_can_be_overrun_again():
    """OVR-12."""
    table = Table(panzer(), panzer(id="second"), victim())
    table.move("u", "0301", "overrun", rolls=[9])
    table.move("second", "0301", "overrun", rolls=[4])
    table.move("second", "0501", "overrun", rolls=[5])
    assert (table.where("second"), table.where("enemy")) == ("0501", "0701")


def test_the_offer_is_greyed_in_bad_weather_and_without_a_target():
    """OVR-1, OVR-4."""
    assert Table(panzer(), victim(), weather="mud").offer("Overrun", "u").refusal.rules == ("OVR-4",)
    assert "OVR-1" in Table(panzer(), victim("1201")).offer("Overrun", "u").refusal.rules
