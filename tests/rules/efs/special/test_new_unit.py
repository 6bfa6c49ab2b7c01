"""The recipe for a special unit, followed: this file and a place in the roster are all that ski troops need."""

import dataclasses
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from efsdesk.engine.actions import refuse
from efsdesk.engine.display import Symbol
from efsdesk.engine.vocabulary import Word
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.special import declarations, roster
from efsdesk.rules.efs.special.base import Special
from efsdesk.rules.efs.terms import SNOW, SOVIET
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template

_RULEBOOK = """
# Ski troops
SKI-1 (house) Ski troops move
    only in Snow.
    Note: They retreat in any weather.
"""
_ON_FROST = Variant(
    "VAR-9",
    "skis-on-frost",
    title="Skis run on frost",
    help="Not only on snow",
    changes=("SKI-1",),
    standing=("house",),
    text="Ski troops move in Frost too.",
    note="",
)
_ART = Symbol(line="M -14,10 14,-10 M -14,-10 14,10")


class Skis(Special):
    rulebook = _RULEBOOK
    variants = (_ON_FROST,)
    kinds = {"ski": Profile("Ski troops", "ski", art=_ART, printed="1-1-6")}
    words = {
        "ski": Word("Ski troops", spellings=("skiers",), side=SOVIET, keys=("home",)),
        "sledges": Word(needs=("ski",)),
    }
    summary = ("Moves only in Snow (SKI-1).",)
    templates = (template("Ski battalion", SOVIET, "ski", "battalion", "1-1-6"),)

    def refuse(self, now, piece, deed, space=None):
        return refuse("There is no snow", "SKI-1") if deed == "move" and now.weather != SNOW else None


def use_skis():
    roster.SPECIALS += (Skis(),)
    from efsdesk.editing.outline import outline_of
    from efsdesk.editing.unit_lists.words import terms_of
    from tests.rules.efs.table import Table, unit

    table = Table(unit("it", SOVIET, "ski", "", "0101", traits=["sledges"]), phase="soviet-movement")
    rules = table.rules
    assert rules.pick_up(table.now, ["it"]).rules == ("SKI-1",)
    assert rules.counter(table.now, "it").face.art == _ART
    assert Skis.summary[0] in rules.about_piece(table.now, "it").lines

    clause = rules.clauses()[-1]
    assert (clause.id, clause.section, clause.standing) == ("SKI-1", "Ski troops", ("house",))
    assert (clause.text, clause.note) == ("Ski troops move only in Snow.", "They retreat in any weather.")

    ready_made, form = rules.vocabulary.templates[-1], outline_of(rules).unit
    assert ready_made.type == "ski" and form["type"].options["ski"] == "Ski troops"
    assert "sledges" in form["traits"].options
    assert form["home"].applies(ready_made) and not form["home"].applies(rules.vocabulary.templates[0])
    assert terms_of(rules).choice("type", "Skiers") == "ski"

    assert rules.rule_options(table.now)[-1] == ("skis-on-frost", "Skis run on frost", "VAR-9", False)
    assert _ON_FROST.clause in rules.clauses()
    assert _ON_FROST.is_on(Table(options={"skis-on-frost": True}).now)
    (options,) = [page for page in outline_of(rules).pages if page.title == "Options"]
    assert (options.fields[-1].title, options.fields[-1].help) == ("Skis run on frost", "Not only on snow (VAR-9)")

    def faults(**changes):
        units = (replace(table.now.state.units["it"], **changes),)
        scenario = dataclasses.replace(table.now.scenario, setup=replace(table.now.setup, units=units))
        return [(p.severity, p.place[-1]) for p in rules.problems(scenario) if p.place[-1] in ("side", "traits")]

    assert faults() == []
    assert faults(side="axis") == [("error", "side")]
    assert faults(type="infantry", values="1-1-4") == [("warning", "traits")]


def test_a_special_unit_needs_nothing_outside_its_own_file():
    # The roster is read once, so the unit joins it in a process of its own.
    code = "from tests.rules.efs.special.test_new_unit import use_skis; use_skis()"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[4], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_miswritten_clause_is_named():
    class Careless(Special):
        rulebook = "SKI-1 has no standing."

    with pytest.raises(ValueError, match="SKI-1"):
        declarations.clauses([Careless()])
