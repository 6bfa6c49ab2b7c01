import pytest

from efsdesk.rules.efs.special.garrisons import Release
from tests.rules.efs.fights import hq, non_op, said
from tests.rules.efs.special.helpers import DECLARING, badges, declare, reminders, roll, table_play, tanks, tip
from tests.rules.efs.table import Table, german, row, soviet, unit

SUPPLY = {"soviet": ["1201"]}


def held(hex="0601", id="held", traits=(), **more):
    return soviet(id, hex, traits=["garrison", *traits], **more)


def garrisoned(table, id="held"):
    return "G" in badges(table, id)


def test_a_garrison_stays_and_its_visitors_come_and_go():
    """GAR-1."""
    routes = {"rail": [row(1, 12)], "main-road": [row(1, 12)]}
    table = Table(held(), soviet("visitor", "0701"), phase="soviet-movement", supply=SUPPLY, routes=routes)
    assert {table.why_not("held", "0501", mode) for mode in ("", "rail", "strategic")} == {("GAR-1",)}
    table.move("visitor", "0601")
    table.until("soviet-movement")
    assert table.cost("visitor", "0501") and garrisoned(table) and not garrisoned(table, "visitor")


def test_its_badge_gives_the_conditions_of_release():
    meaning = badges(Table(held(release=4)), "held")["G"]
    assert all(cause in meaning for cause in ("attack", "enemy next to it", "lost supply", "R result", "turn 4"))


def test_an_attack_frees_all_under_the_marker_and_no_others():
    """GAR-2, GAR-3."""
    table = Table(held(), held(id="mate"), held("0901", "far"), german("inf", "0501"), phase=DECLARING)
    table.click("0601")
    assert garrisoned(table)
    table.end_phase()
    assert [garrisoned(table, id) for id in ("held", "mate", "far")] == [False, False, True]
    assert "GAR-3" in table.cited()


def test_an_overrun_is_an_attack():
    """GAR-3."""
    table = Table(held(values="1-1-4"), tanks("0501"))
    table.move("tanks", "0601", "overrun", rolls=[9])
    assert not garrisoned(table) and "GAR-3" in table.cited()


@pytest.mark.parametrize(("end", "frees"), [("0201", False), ("0401", True), ("0801", True)])
def test_an_enemy_that_comes_next_to_it_or_passes_by_frees_it_after_a_warning(end, frees):
    """GAR-4. The garrison has no ZOC, so the enemy can pass."""
    guns = unit("held", "soviet", "artillery", "2-1-5", "0502", traits=["garrison"])
    table = Table(guns, tanks("0301"), size=(12, 2), terrain={"sea": row(1, 4, 2) + row(6, 12, 2)})
    assert any("Releases the garrison" in text for text in tip(table, "tanks", end).warnings) == frees
    table.move("tanks", end)
    assert garrisoned(table) != frees and ("GAR-4" in table.cited()) == frees


def test_an_enemy_that_advances_next_to_it_frees_it():
    """GAR-4."""
    table = Table(held(), soviet("few", "0501", "1-1-4"), german("inf", "0401", "20-9-5"), phase=DECLARING)
    declare(table, "0501")
    roll(table, 1)
    assert garrisoned(table)
    table.move("inf", "0501")
    assert not garrisoned(table) and "GAR-4" in table.cited()


def test_an_enemy_that_retreats_next_to_it_frees_it():
    """GAR-4: an unsupplied 2 at 2-1 is -/R."""
    units = held("0701", traits=["no-zoc"]), german("few", "0401", "1-2-5"), soviet("rifle", "0301", "4-4-4")
    table = Table(*units, phase="soviet-attack-declaration")
    declare(table, "0401")
    roll(table, 2)
    assert (table.where("few"), garrisoned(table), "GAR-4" in table.cited()) == ("0601", False, True)


@pytest.mark.parametrize(("side", "end"), [("soviet", "0701"), ("axis", "0801")])
def test_a_friend_next_to_it_or_an_enemy_two_hexes_off_frees_nothing(side, end):
    """GAR-4."""
    table = Table(held(), unit("visitor", side, "infantry", "3-4-4", "0901"), phase=f"{side}-movement")
    table.move("visitor", end)
    assert garrisoned(table)


@pytest.mark.parametrize(("hex", "frees"), [("0401", True), ("0501", False)])
def test_the_first_supply_phase_without_a_route_frees_it(hex, frees):
    """GAR-5."""
    table = Table(held(hex), soviet("other", "1201"), phase="soviet-movement", supply=SUPPLY)
    assert garrisoned(table)
    table.until("soviet-movement")
    assert garrisoned(table) != frees and ("GAR-5" in table.cited()) == frees


@pytest.mark.parametrize(("die", "offered"), [(3, True), (4, False)])
def test_an_r_result_frees_one_garrison_of_the_players_choice(die, offered):
    """GAR-6, REPL-6."""
    table = Table(
        held(), held("0901", "far"), soviet("other", "1201"), phase="soviet-movement", supply=SUPPLY, options={}
    )
    table.until("replacements" if offered else "soviet-movement", *[die] * 4)
    assert ("R result" in reminders(table)) == offered
    if offered:
        table.take("0901")
        assert not any(isinstance(offer.action, Release) for offer in table.prompt.offers)
    assert (garrisoned(table), garrisoned(table, "far")) == (True, not offered)


def test_an_r_result_lapses_with_its_phase():
    """GAR-6, REPL-3."""
    table = Table(held(), soviet("other", "1201"), phase="soviet-movement", supply=SUPPLY, options={})
    table.until("replacements", 3)
    assert "R result" in reminders(table)
    table.until("soviet-movement")
    assert not any(isinstance(offer.action, Release) for offer in table.prompt.offers)


def test_its_release_turn_frees_it():
    """GAR-7, GAR-2."""
    table = Table(held(release=3), held(id="mate"), soviet("other", "1201"), phase="soviet-movement", supply=SUPPLY)
    table.until("soviet-movement")
    assert table.why_not("mate", "0701") == ("GAR-1",)
    table.until("soviet-movement")
    assert table.cost("mate", "0701") == 1 and "turn 3 has come" in said(table)


def test_a_garrisoned_hq_still_commands():
    """GAR-8."""
    table = Table(hq("0601", traits=["garrison"]), soviet("rifle", "0701"), phase="soviet-motorized-movement")
    assert table.cost("rifle", "0801") == 1


@pytest.mark.parametrize(("die", "recovers"), [(3, True), (4, False)])
def test_a_garrisoned_non_op_hq_still_hinders_and_rolls_to_recover(die, recovers):
    """GAR-8, HQ-7."""
    units = non_op("0601", traits=["garrison"]), *(soviet(id, f"{n:02}01") for n, id in enumerate("abc", 7))
    table = Table(*units, phase="soviet-movement", supply=SUPPLY)
    table.move("a", "1101")
    table.move("b", "1201")
    assert table.why_not("c", "1001") == ("HQ-6",)
    table.until("soviet-movement", die)
    assert badges(table, "non-op").keys() == ({"G"} if recovers else {"G", "NO"})


def test_a_garrison_cannot_attack_but_defends_with_its_artillery():
    """SPC-11."""
    guns = unit("guns", "soviet", "artillery", "2-1-5", "0801", traits=["garrison"])
    units = held(), guns, german("few", "0501", "4-1-5"), soviet("free", "0401")
    table = Table(*units, phase="soviet-attack-declaration")
    assert (
        "SPC-11" in table.odds("held", "0501").refusal.rules
        and "SPC-11" in table.odds("free,guns", "0501").refusal.rules
    )
    assert Table(*units, phase=DECLARING).odds("few", "0601").defense == 6


def test_its_turn_of_release_is_printed_and_kept_only_while_it_is_held():
    """GAR-7."""
    table = Table(tanks("0101"), soviet("held", "0401", traits=["garrison"], release=3))
    assert "Released on turn 3" in table_play(table).directions["held"]
    assert "GAR-1" not in table_play(table).idle_clauses and table.rules.as_setup(table.now).units[1].release == 3
    table.move("tanks", "0301")
    assert "GAR-1" in table_play(table).idle_clauses and table.rules.as_setup(table.now).units[1].release is None
