"""The rules of other editions. Those for a special unit are tested with that unit."""

import pytest
from msgspec.structs import fields

from efsdesk.rules.efs.combat.model import attacks
from efsdesk.rules.efs.combat.reaction import order_plans
from tests.rules.efs.fights import duel, hq
from tests.rules.efs.special.helpers import assault, with_option


def test_each_option_is_off_by_default_and_has_a_clause():
    table = with_option("blown-bridges")
    options = table.rules.rule_options(table.now)
    assert [(option.key, option.clause) for option in options if option.on] == [("blown-bridges", "VAR-2")]
    assert {option.key for option in options} == {
        f.encode_name for f in fields(table.now.options) if f.default is False
    }
    clauses = {clause.id: clause for clause in table.rules.clauses()}
    assert all(set(clauses[option.clause].changes) <= set(clauses) for option in options)


def asked(table):
    return table.prompt.side if table.prompt.title == "Orders" else None


def test_the_defender_orders_first_and_the_attacker_only_in_reply():
    """VAR-3, ORD-1, ORD-2."""
    assert asked(assault("", "woods", hq("0401"))) == "axis"
    for order, reply in (("No Retreat", "axis"), ("No order", None)):
        table = assault("defender-orders-first", "woods", hq("0401"))
        assert asked(table) == "soviet"
        table.take(order)
        assert asked(table) == reply


@pytest.mark.parametrize(
    ("terrain", "keys", "may"),
    [
        ("hill", {}, False),
        ("hill", {"weather": "mud"}, False),
        ("town", {}, False),
        ("town", {"weather": "mud"}, True),
        ("city", {}, True),
        ("mountain", {}, True),
        ("hill", {"start": {"strongpoints": {"soviet": ["0201"]}}}, True),
    ],
)
def test_the_defender_orders_only_on_strong_ground(terrain, keys, may):
    """VAR-3."""
    assert (asked(assault("defender-orders-first", terrain, hq("0401"), **keys)) == "soviet") == may


def test_the_attacker_may_plan_its_reply_before_the_defender_has_an_order():
    """VAR-3, ORD-2."""
    table = duel(options={"defender-orders-first": True})
    table.click("0501")
    plans = {offer.action.order: offer.refusal for offer in order_plans(table.now, attacks(table.now)[1])}
    assert plans["no-retreat"] is None
