"""A tooltip is a sentence, and its clause ids lead to the rule reference."""

import pytest

from efsdesk.engine.prompts import Tip
from efsdesk.gui.play.board.callout import Callout
from efsdesk.gui.sentences import uncited
from tests.gui.driver import Table


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Crosses by pontoon (BRG-1)", "Crosses by pontoon"),
        ("Stops (ZOC-2, EU-MOV-3) at Orsha (1519)", "Stops at Orsha (1519)"),
        ("Halved (mud, MOV-4)", "Halved (mud)"),
        ("As MOV-4 says, at 3-1", "As MOV-4 says, at 3-1"),
    ],
)
def test_citations_leave_the_sentence_and_all_else_stays(text, plain):
    assert uncited(text) == plain


def test_phrases_become_sentences_and_each_clause_stands_once_at_the_foot(qapp):
    callout = Callout.of_tip(
        Tip("1010", ("by pontoon (BRG-1)", "Stops here."), ("Cut off (SUP-2)",), ("BRG-1", "MOV-4"))
    )
    *words, foot = callout.text.splitlines()
    assert words == ["1010", "By pontoon. Stops here.", "Warning: Cut off."]
    assert foot.startswith("BRG-1 · SUP-2 · MOV-4")


def test_f2_opens_the_clauses_of_the_tooltip(qtbot):
    table = Table.open(qtbot, "dnieper-crossing")
    table.click_hex("1010")
    table.hover("1410")
    assert table.tip
    cited = table.page.tool.aim.callout.clauses
    table.keys("F2")
    assert cited
    assert tuple(clause.id for clause in table.page.reference.shown) == cited
