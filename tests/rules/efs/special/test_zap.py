from tests.rules.efs.special.helpers import badges
from tests.rules.efs.table import Table, german, soviet


def depot(*units, phase="replacements"):
    return Table(soviet("zap", "0301", None, "zap", "regiment"), *units, phase=phase, supply={"soviet": ["0101"]})


def test_it_adds_a_step_to_a_unit_in_its_own_hex():
    """SPC-10."""
    table = depot(soviet("here", "0301", "5-6-4", losses=1), soviet("away", "0401", "5-6-4", losses=1))
    assert [offer.action.receiver for offer in table.game.offers(["zap"]) if offer.group] == ["here"]
    table.take("Add a step to", "zap")
    assert (table.piece("here").losses, table.where("zap")) == (0, "out")
    table.until("soviet-movement")
    assert table.cost("here", "0201") is None
    table.until("soviet-movement")
    assert table.cost("here", "0201") == 1


def test_it_brings_a_type_i_unit_from_the_cadre_box_into_its_hex():
    """SPC-10."""
    table = depot(soviet("rifle", None, "5-6-4", box="cadre"), soviet("tanks", None, "2-2-5", "armor", box="cadre"))
    assert [offer.action.receiver for offer in table.game.offers(["zap"]) if offer.group] == ["rifle"]
    table.take("Rebuild", "zap")
    assert (table.where("rifle"), table.piece("rifle").losses) == ("0301", 2) and "DNM" in badges(table, "rifle")


def test_it_rebuilds_militia_only_in_a_city_and_nothing_in_another_phase():
    """SPC-10, MIL-5."""
    militia = soviet("militia", None, traits=["militia"], box="cadre")
    assert depot(militia).offer("Rebuild", "zap").refusal.rules == ("MIL-5",)
    assert depot(militia, phase="soviet-movement").offer("Spend", "zap").refusal.rules == ("SPC-10",)


def test_it_has_no_zoc_and_helps_no_unit_that_a_point_could_not():
    """SPC-10, REPL-4."""
    assert depot(german("inf", "0501"), phase="axis-movement").cost("inf", "0401") == 1
    table = depot(soviet("here", "0301", "5-6-4", losses=1), german("inf", "0401"))
    assert table.offer("Add a step to", "zap").refusal.rules == ("REPL-4",)
