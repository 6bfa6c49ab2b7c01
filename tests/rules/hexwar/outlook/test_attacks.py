"""`Outlook.attack` against the referee, for random groups on crowded random ground.

Outcomes and losses are checked against running the whole combat for each result, with no shortcut. Left out, as the
valuation leaves them out: orders, aircraft, Engineer Effects, Mandated Attacks and attacks on several hexes.
"""

import math
import random
from collections import Counter
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from efsdesk.board.grid import HexGrid
from efsdesk.engine.planning.foresight import Trial, suggested
from efsdesk.rules.efs import depots
from efsdesk.rules.efs.combat.clash import exact
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.combat.odds import reckon
from efsdesk.rules.efs.combat.prospects import assumed
from efsdesk.rules.efs.combat.results import tolls
from efsdesk.rules.europa.combat import odds as europa_odds
from efsdesk.rules.europa.combat.results import Advance, resolve
from efsdesk.rules.hexwar.combat.prospects import mean, played_out
from tests.rules.efs.fights import truck
from tests.rules.efs.table import Table, unit
from tests.rules.europa import table as europa
from tests.rules.hexwar.outlook.battlefield import outlook_of

SIZE, GRID = (7, 7), HexGrid(7, 7)
TARGET = GRID.find("0404")
RING = list(GRID.neighbours(TARGET))
OUTSKIRTS = [space for space in GRID.within(TARGET, 3) if GRID.distance(space, TARGET) > 1]
SEEDS = st.integers(0, 10**6)
seeded = settings(max_examples=25, derandomize=True, deadline=None)


def ground(dice, kinds):
    """Terrain, and the outlying hexes that are clear."""
    spaces, terrain = dice.sample(OUTSKIRTS, len(OUTSKIRTS)), {}
    for _ in range(dice.randrange(22)):
        terrain.setdefault(dice.choice(kinds), []).append(GRID.label(spaces.pop()))
    return terrain, spaces


def efs_table(dice):
    side, enemy = dice.sample(["axis", "soviet"], 2)
    terrain, clear = ground(dice, ["sea", "sea", "swamp", "alpine"])
    terrain.setdefault(dice.choice(["town", "city", "hill", "woods"]), []).append("0404")

    def troops(id, side, space):
        type = dice.choice(["infantry", "infantry", "armor", "motorized-infantry", "artillery"])
        values = f"{dice.choice([1, 3, 6, 12])}-{dice.randint(1, 4)}-{dice.choice([0, 4, 5, 6, 7])}"
        size = {"size": "regiment", "steps": dice.randint(1, 3), "stack": dice.choice([1, 3, 5])}
        return unit(id, side, type, values, GRID.label(space), **size)

    units = [troops(f"a{n}", side, space) for n, space in enumerate(dice.sample(RING * 2, 4))]
    units += [troops(f"d{n}", enemy, TARGET) for n in range(dice.randint(1, 2))]
    units += [troops(f"x{n}", dice.choice([side, enemy]), clear.pop()) for n in range(dice.randrange(7))]
    if side == "axis" and dice.random() < 0.7:
        units.append(truck(GRID.label(clear.pop())))
    return Table(*units, size=SIZE, phase="axis-movement", weather=dice.choice(["dry", "mud"]), terrain=terrain)


def europa_table(dice):
    ours, theirs = dice.sample([europa.axis, europa.allied], 2)
    terrain, clear = ground(dice, ["sea"])

    def troops(make, id, space):
        return make(id, GRID.label(space), f"{dice.choice([1, 3, 7, 12])}-6", back=dice.choice([None, "1-6"]))

    units = [troops(ours, f"a{n}", space) for n, space in enumerate(dice.sample(RING * 2, 4))]
    units += [troops(theirs, f"d{n}", TARGET) for n in range(dice.randint(1, 2))]
    units += [troops(dice.choice([ours, theirs]), f"x{n}", clear.pop()) for n in range(dice.randrange(5))]
    return europa.Table(*units, size=SIZE, phase="axis-movement", terrain=terrain)


def some_attackers(dice):
    return dice.sample(["a0", "a1", "a2", "a3"], dice.randint(1, 4))


def assert_same_figures(value, sheet, rounded):
    assert value.legal == (sheet.refusal is None)
    if not value.legal:
        return
    assert (value.attack, value.defense, value.modifier) == (sheet.attack, sheet.defense, sheet.drm)
    assert value.column == (sheet.columns.index(sheet.odds) if sheet.odds in sheet.columns else None)
    assert (value.faces, value.outcomes) == (sheet.faces, dict(sheet.outcomes))
    if sheet.odds == sheet.columns[-1]:
        assert value.price is None
    else:
        ours, theirs = sheet.columns[0 if value.column is None else value.column + 1].replace(":", "-").split("-")
        assert value.attack + value.price == rounded(value.defense * int(ours) / int(theirs))


@seeded
@given(SEEDS)
def test_efs_valuations_equal_the_referee(seed):
    dice = random.Random(seed)
    table = efs_table(dice)
    outlook = outlook_of(table)
    now = outlook.now
    for _ in range(3):
        ids = some_attackers(dice)
        value, force = outlook.attack(ids, TARGET), now.on_map(ids)
        side = force[0].side
        supplied = depots.nearest_cover(now, side, {piece.space for piece in force}, Counter()) is not None
        sheet = table.game.rules.odds(now, ids, TARGET, () if supplied else ("unsupplied",))
        assert_same_figures(value, sheet, math.ceil)
        if value.legal:
            assert value.supplied == supplied
            attackers = tuple(piece for piece in force if not now.profile(piece).artillery)
            assert value.prospects == whole_efs_combat(
                now, Combat(side, (TARGET,), attackers, supplied=supplied), sheet
            )


def whole_efs_combat(now, combat, sheet):
    cover, ids = reckon(now, combat).cover, [piece.id for piece in combat.attackers]

    def after(cell):
        owed = tolls(now, combat, cover, cell)
        begin = partial(exact, side=combat.side, ids=ids, hexes=combat.hexes, owed=owed, forced=None)
        return played_out(Trial.of(now), begin, assumed, combat.attackers, combat.defenders(now), combat.hexes)

    return mean((count, after(cell)) for cell, count in Counter(sheet.faces).items())


@settings(seeded, max_examples=12)
@given(SEEDS)
def test_europa_valuations_equal_the_referee(seed):
    dice = random.Random(seed)
    table = europa_table(dice)
    outlook = outlook_of(table)
    now = outlook.now

    def policy(decision, position):
        return None if isinstance(decision, Advance) else suggested(decision, position)

    for _ in range(2):
        ids = some_attackers(dice)
        value, force = outlook.attack(ids, TARGET), now.on_map(ids)
        assert_same_figures(value, table.game.rules.odds(now, ids, TARGET, ()), lambda exact: exact)
        if value.legal:
            reckoning = europa_odds.reckon(now, force[0].side, force, TARGET)
            begin = partial(resolve, attackers=force, target=TARGET, reckoning=reckoning, declined=())
            assert value.prospects == played_out(Trial.of(now), begin, policy, force, now.at(TARGET), [TARGET])


@settings(seeded, max_examples=16)
@given(SEEDS, st.sampled_from([efs_table, europa_table]))
def test_launch_hexes_give_what_the_moves_would(seed, make_table):
    dice = random.Random(seed)
    outlook, ids = outlook_of(make_table(dice)), some_attackers(dice)
    launch = dict(zip(ids[:2], dice.sample(RING, 2), strict=False))
    trial = outlook.after(launch)
    force = [trial.now.pieces[id] if id in launch else outlook.now.pieces[id] for id in ids]
    supposed, moved = outlook.referee.attack(outlook.now, force, TARGET), trial.attack(ids, TARGET)
    assert supposed.legal == moved.legal
    # Supply and the defender's artillery are judged before the moves.
    if (supposed.supplied, supposed.defense) == (moved.supplied, moved.defense):
        assert (supposed.attack, supposed.faces, supposed.prospects) == (moved.attack, moved.faces, moved.prospects)


def test_nobody_or_both_sides_cannot_attack():
    outlook = outlook_of(efs_table(random.Random(1)))
    assert not outlook.attack([], TARGET).legal
    assert not outlook.attack(["a0", "d0"], TARGET).legal
    assert not outlook.attack(["a0"], OUTSKIRTS[0]).legal
