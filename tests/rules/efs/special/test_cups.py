"""URM-1: nothing that a player, the computer or a printed page gets depends on an untried value."""

import pytest

from efsdesk.engine.prompts import Targets
from efsdesk.paint.output.export import export_game
from tests.rules.efs.special.helpers import table_play, tanks
from tests.rules.efs.table import Table, german, soviet

MIXES = {"ur-mg": ["0-0-0", "0-1-0", "0-1-2", "1-3-2"], "militia": ["0-0-0", "0-1-4", "2-3-4", "1-2-3"]}


def game(ur, militia, seed=0):
    units = [
        tanks("0101"),
        german("inf", "0102"),
        german("gun", "0103", "2-1-5", "artillery", "regiment"),
        soviet("ur", "0401", "?-?-2", "ur-mg", "brigade", back=ur),
        soviet("militia", "0402", "?-?-4", size="brigade", back=militia, traits=["militia"]),
        soviet("drawn", "0402", "?-?-?", size="brigade", traits=["militia"]),
        soviet("guns", "0602", "3-1-5", "artillery", "regiment"),
        soviet("spare", None, "?-?-?", "ur-mg", "brigade"),
    ]
    start = {"replacement-points": {"soviet": {"type-i": 1}}}
    keys = {"terrain": {"city": ["0701"]}, "supply": {"axis": ["0101"], "soviet": ["0801"]}, "cups": MIXES}
    return Table(*units, size=(8, 3), phase="replacements", start=start, seed=seed, **keys)


def told(targets):
    if not isinstance(targets, Targets):
        return targets
    said = [targets.tip(space) if space in targets.lit else targets.refusal(space) for space in range(24)]
    return list(targets.lit.items()), said, targets.confirm, targets.overlay


def offered(offers):
    return [
        (offer.label, offer.detail, offer.action, offer.refusal, offer.checked, told(offer.targets)) for offer in offers
    ]


def everything_shown(table):
    game, rules, prompt = table.game, table.rules, table.prompt
    shown = [list(game.log()), prompt.text, prompt.worksheet, prompt.reminders, prompt.waiting]
    shown += [offered(prompt.offers), told(prompt.targets)]
    for view in map(game.view, ("axis", "soviet", None)):
        shown += [
            view.state,
            list(view.pieces),
            view.scenario.setup,
            rules.as_setup(view),
            rules.picture(view),
            rules.trays(view),
        ]
    for id in game.state.pieces:
        shown += [rules.about_piece(table.now, id), told(game.pick_up([id])), offered(game.offers([id]))]
    planner = rules.planner(game.seen, "axis")
    shown += [(planner.best_attack(hex), planner.gather([hex])) for hex in map(table.hex, ("0401", "0402"))]
    return [*shown, table.odds("tanks", "0401"), table.odds("inf", "0402")]


SCRIPT = [
    lambda table: table.move("spare", "0701"),
    lambda table: table.until("axis-movement"),
    lambda table: table.move("tanks", "0301"),
    lambda table: table.move("inf", "0303"),
    lambda table: table.end_phase(),
    lambda table: table.click("0401"),
    lambda table: table.click("0402"),
    lambda table: table.end_phase(),
]


@pytest.mark.parametrize("seed", range(4))
def test_two_games_that_differ_only_in_untried_values_look_the_same_until_the_reveal(seed):
    weak, strong = game("0-0-0", "0-1-4", seed), game("1-3-2", "2-3-4", seed)
    assert everything_shown(weak) == everything_shown(strong)
    for step in SCRIPT:
        step(weak), step(strong)
        assert everything_shown(weak) == everything_shown(strong)
    weak.take("Roll the die"), strong.take("Roll the die")
    assert list(weak.game.log()) != list(strong.game.log())


def test_their_exports_are_the_same_until_the_reveal(tmp_path, qapp):
    def pages(table):
        return [export_game(table.game, tmp_path / name)[0].read_bytes() for name in ("map.svg", "map.png")]

    weak, strong = game("0-0-0", "0-1-4"), game("1-3-2", "2-3-4")
    for step in SCRIPT:
        step(weak), step(strong)
    assert pages(weak) == pages(strong)
    weak.take("Roll the die", rolls=[10]), strong.take("Roll the die", rolls=[10])
    assert pages(weak) != pages(strong)


@pytest.mark.parametrize("seed", range(6))
def test_undo_never_redraws_a_cup(seed):
    def buy_and_reveal(city):
        table.move("ur", city)
        table.until("soviet-movement")
        table.move("ur", "0601")
        return [line.text for line in table.game.log() if line.kind == "reveal"]

    cups = {"ur-mg": [f"0-{defense}-4" for defense in range(1, 10)]}
    start = {"replacement-points": {"soviet": {"type-i": 1}}}
    keys = {"terrain": {"city": ["0401", "0501"]}, "supply": {"soviet": ["0101"]}, "cups": cups}
    table = Table(soviet("ur", None, "?-?-?", "ur-mg", "brigade"), phase="replacements", start=start, seed=seed, **keys)
    first = buy_and_reveal("0401")
    table.game.go_to(0)
    assert first and buy_and_reveal("0501") == first


def test_the_card_lists_each_cup_that_is_in_use_and_prints_its_clause():
    assert "URM-1" in table_play(Table(tanks("0101"))).idle_clauses
    card = table_play(Table(soviet("militia", "0401", "?-?-4", traits=["militia"]), cups=MIXES))
    assert "URM-1" not in card.idle_clauses and "URM-2" in card.idle_clauses
    (mix,) = [term.text for term in card.terms if "cup" in term.topic]
    assert all(values in mix for values in MIXES["militia"])
