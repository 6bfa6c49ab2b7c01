"""The sequence of play (SEQ-1 to SEQ-6)."""

import datetime

from tests.rules.efs.table import Table, german, row, soviet, unit


def test_the_phases_of_a_turn():
    """SEQ-1, SEQ-2, SEQ-3, SEQ-4."""
    table = Table(german("u", "0101"), phase=None, supply={"axis": ["0101"]})
    table.until("axis-movement")
    titles = [line.text.split(":")[0] for line in table.game.log() if line.kind == "phase"]
    assert "; ".join(titles[: titles.index("Turn 2")]) == (
        "Turn 1; Weather; Supply; Replacements; Reinforcement and Withdrawal; Air Readiness; Axis Air Interdiction; "
        "Axis Movement; Axis Attack Declaration; Soviet Reaction; Axis Combat; Axis Motorized Movement; "
        "Axis Engineering; Soviet Motorized Movement; Soviet Attack Declaration; Axis Reaction; Soviet Combat; "
        "Soviet Movement; Soviet Engineering; Soviet Surrender; Game Turn Interphase"
    )


def test_the_axis_goes_first_in_a_shared_phase():
    """SEQ-1."""
    depots = [unit(side, side, "msu", None, hex) for side, hex in (("axis", "0101"), ("soviet", "1201"))]
    table = Table(german("u", "0101"), soviet("s", "1201"), *depots)
    table.until("supply")
    assert table.prompt.side == "axis"
    table.end_phase()
    assert (table.phase, table.prompt.side) == ("supply", "soviet")


def test_engineering_destroys_then_converts_then_builds_and_clears_markers_last():
    """SEQ-5."""
    gun = german("gun", "0101", "0-1-3", "super-heavy", "battalion", back="3-1-0")
    table = Table(
        german("u", "0201", traits=["overrun", "do-not-move"]),
        gun,
        phase="axis-engineering",
        routes={"rail": [row(1, 9)]},
        supply={"axis": ["0101"]},
        start={"default-owner": "axis", "converted-rail": ["0101"], "strongpoints": {"soviet": ["0201"]}},
    )
    convert = table.prompt.targets.lit[table.hex("0301")].action
    table.act(next(o.action for o in table.game.offers(["gun"]) if o.action and not o.refusal))
    table.refused(convert)
    assert {"overrun", "do-not-move"} <= set(table.piece("u").marks)
    table.end_phase()
    assert not {"overrun", "do-not-move"} & set(table.piece("u").marks)


def test_the_interphase_recovers_hqs_before_disbanding_and_then_clears_markers():
    """SEQ-6."""
    hqs = [soviet(id, "0101", "0-1-3", "hq", "army", traits=["non-op"]) for id in "ab"]
    rifles = soviet("u", "0101", traits=["activated"])
    table = Table(*hqs, rifles, phase="soviet-engineering", start={"interdicted": ["0101"]})
    table.end_phase(1, 10)
    assert [offer.action.piece for offer in table.prompt.offers if "Disband" in offer.label] == ["b"]
    assert "activated" in table.piece("u").marks and table.now.interdiction(0)
    table.end_phase()
    assert "activated" not in table.piece("u").marks and not table.now.interdiction(0)
    assert table.game.state.turn == 2


def test_the_sides_and_two_days_a_turn():
    """GEN-1."""
    table = Table(german("u", "0101"), date=datetime.date(1941, 7, 10), start={"turn": 3})
    assert list(table.rules.vocabulary.sides) == ["axis", "soviet"]
    assert "14 July 1941" in str(table.rules.status(table.now))
