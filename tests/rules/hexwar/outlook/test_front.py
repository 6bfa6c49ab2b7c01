"""The front line, pockets and the facts about units, on small maps."""

from tests.rules.efs.table import Table, german, row, soviet, unit
from tests.rules.europa import table as europa
from tests.rules.hexwar.outlook.battlefield import battlefield, column, labels, outlook_of


def test_with_no_owners_the_front_runs_between_the_armies():
    table = Table(german("g", "0301"), soviet("s", "0801"))
    assert outlook_of(table).front == [(table.hex("0501"), table.hex("0601"))]


def test_a_coast_is_no_front():
    table = Table(german("g", "0301"), soviet("s", "0801"), terrain={"sea": ["0501"]})
    assert outlook_of(table).front == []


def test_a_quiet_border_is_the_front():
    table = battlefield(german("g", "0105"), soviet("s", "0905"))
    assert labels(table, (ours for ours, _ in outlook_of(table).front)) == column(3)


def test_ground_between_two_spearheads_falls_without_being_walked_over():
    pincers = [*row(4, 7, 2), *row(4, 7, 8), *column(7)[1:8]]
    table = battlefield(german("a", "0702"), german("b", "0708"), soviet("s", "1205"), taken=pincers)
    outlook = outlook_of(table)
    assert outlook.now.owner(table.hex("0505")) == "soviet"
    assert table.hex("0505") in outlook.ground("axis")


def test_closing_a_ring_makes_a_pocket():
    table = battlefield(german("a", "0904"), german("b", "0209"), soviet("s", "0905"), soviet("far", "1305"))
    outlook = outlook_of(table)
    assert outlook.pockets("soviet") == []
    trial = outlook.after({"b": table.hex("0906")})
    (pocket,) = trial.pockets("soviet")
    assert (pocket.ids, labels(table, pocket.hexes)) == (("s",), ["0804", "0805", "0905", "1004", "1005"])
    assert trial.supplied("soviet") == {"far"}


def test_a_unit_that_has_outrun_its_supply_is_in_no_pocket():
    outlook = outlook_of(battlefield(german("a", "1202"), soviet("s", "1409")))
    assert (outlook.supplied("axis"), outlook.pockets("axis")) == (set(), [])


def test_an_untried_unit_counts_as_its_cups_mean():
    table = Table(unit("u", "soviet", "ur-mg", "?-?-1", "0301"), cups={"ur-mg": ["1-2-1", "2-6-1"]})
    (facts,) = outlook_of(table).units("soviet")
    assert (facts.attack, facts.defense, facts.ma) == (1.5, 4, 1)


def test_what_fits_in_a_hex():
    table = Table(german("a", "0101"), german("b", "0201"))
    assert [outlook_of(table).fits(0, ids) for ids in ("a", "ab")] == [True, False]
    table = europa.Table(*(europa.axis(id, f"0{n}01") for n, id in enumerate("abcd", 1)))
    assert [outlook_of(table).fits(0, ids) for ids in ("abc", "abcd")] == [True, False]
