"""The guided turn of the special-units scenario, played by mouse as its hints say."""

import pytest

from efsdesk.formats import open_file
from tests.gui.driver import Table, words_in


def panel(table):
    return words_in(table.page.panel)


def badges(table, piece):
    return {badge.text for badge in table.page.session.counter(piece).face.badges}


def works(table):
    markers = table.page.session.picture.markers
    return {table.label(marker.space): marker.symbol for marker in markers if "strongpoint" in marker.symbol}


def phase(table):
    return table.game.state.phase


def go_to(table, name):
    for _ in range(4):
        if phase(table) != name:
            table.go_on()
    assert phase(table) == name


def fight(table):
    """Roll, then take the first choice of every loss and retreat, and decline to advance."""
    table.go_on()
    while table.prompt.title in ("Losses", "Retreat", "Advance"):
        if table.prompt.title == "Retreat":
            table.click_hex(max(table.lit))
        elif table.prompt.title == "Losses":
            table.press(next(offer.label for offer in table.prompt.offers if not offer.refusal))
        else:
            table.go_on()


def buy_and_break_up(table):
    table.press("Buy a UR/MG unit")
    table.click_hex("1310")
    assert table.where("cup-1") == "1310" and table.page.session.counter("cup-1").face.figures[0].text == "?"
    table.press("Break up 2nd Militia")
    assert table.where("spare-militia") is None


def cross_and_release(table):
    assert "1 may still be placed" in panel(table)
    table.drag("0706", "1106", drop=False)
    assert "pontoon" in table.tip and "Releases the garrison of Vysokoye" in table.tip
    table.drop("1106")
    assert badges(table, "garrison") == set()
    table.drag("0806", "0808")
    table.drag("0708", "0908")
    assert (table.where("bridge"), table.where("infantry")) == ("0808", "0908")


def abandon_the_works(table):
    table.drag("0407", "0507")
    assert "abandons" in words_in(table.page.cards.question) and table.where("builders") == "0407"
    table.accept()
    assert table.where("builders") == "0507" and works(table) == {"0507": "strongpoint"}


def mark_to_deploy(table):
    table.order("howitzers", "Mark to deploy")
    assert badges(table, "howitzers") == {"D"}


def storm_the_towns(table):
    table.click_hex("0803")
    table.press("Engineer Effects")
    assert all(words in panel(table) for words in ("forces No Retreat", "Siege Mortars firing", "Provisional", "RES-5"))
    table.click_hex("0310")
    assert "gives no order" in panel(table)
    table.go_on()
    table.press("79th NKVD")
    fight(table)
    fight(table)


def dig_in_and_deploy(table):
    assert works(table) == {} and "is marked to deploy" in panel(table)
    table.press("Build a strongpoint")
    table.click_hex("0507")
    table.press("Deploy 815th")
    assert works(table) == {"0507": "strongpoint-building"} and badges(table, "howitzers") == {"F"}


def raid_by_rail_and_river(table):
    table.drag("1503", "0402", drop=False)
    assert "TRN-4" in table.tip
    table.hover("0501")
    table.drop("0501")
    assert (table.where("train"), badges(table, "train")) == ("0501", {"Mot"})
    table.drag("1208", "1008", drop=False)
    assert "free" in table.tip
    table.drop("1008")
    table.drag("1110", "0808")
    assert (table.where("flotilla"), table.where("bridge")) == ("0808", None)


def attack_from_the_water(table):
    table.click_hex("0908")
    assert "attacks from the water" in panel(table) and "Coastal Battery in support" in panel(table)
    go_to(table, "soviet-combat")
    fight(table)


def march_to_the_limit(table):
    table.drag("1507", "1505", drop=False)
    assert "MIL-1" in table.tip
    table.hover("1506")
    table.drop("1506")
    assert table.where("militia") == "1506" and table.page.session.counter("militia").face.figures[0].text == "?"


def build_at_once(table):
    table.press("Place a strongpoint")
    assert [label for label, target in table.lit.items() if target.style == "ready"] == ["1405"]
    table.click_hex("1405")
    assert works(table)["1405"] == "strongpoint"


EXERCISES = [
    ("replacements", buy_and_break_up),
    ("axis-movement", cross_and_release),
    ("axis-movement", abandon_the_works),
    ("axis-movement", mark_to_deploy),
    ("axis-attack-declaration", storm_the_towns),
    ("axis-engineering", dig_in_and_deploy),
    ("soviet-motorized-movement", raid_by_rail_and_river),
    ("soviet-attack-declaration", attack_from_the_water),
    ("soviet-movement", march_to_the_limit),
    ("soviet-engineering", build_at_once),
]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_exercise_is_completed_by_mouse(qtbot, seed):
    table = Table.open(qtbot, "special-units", seed)
    for name, exercise in EXERCISES:
        go_to(table, name)
        exercise(table)
    hints = enumerate(table.game.scenario.setup.hints)
    assert [hint.text for n, hint in hints if hint.done and not table.game.seen.number(f"hint.{n}")] == []


def test_the_scenario_has_no_problem():
    scenario = open_file("special-units").game().scenario
    assert scenario.rules.problems(scenario) == []
