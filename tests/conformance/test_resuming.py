"""A position that is saved as a scenario keeps all that outlasts a turn."""

import dataclasses

import pytest
from msgspec.structs import replace

from efsdesk.engine.draft import Draft
from efsdesk.engine.events.resuming import setup_from
from efsdesk.engine.game import Game
from efsdesk.formats import open_file
from efsdesk.formats.scenarios import as_document
from tests.conformance.walker import Walker
from tests.rules.efs.table import Table, unit

NOT_CARRIED = (
    *("turn.", "phase.", "battle.", "turn:", "hint.", "hold"),
    # Kept in another form: as totals, as the events still to come, or as the hexes that each side owns.
    *("ledger.", "points/", "event.", "capture/", "owner", "first-owner"),
    # docs/designing.md says that these begin again.
    *("lost-steps/", "lost-units/", "losses/", "record:", "work."),
    # It only adds a clause to a refusal.
    "counter.driven-off",
)


def lasting(state):
    facts = {(name, value) for name, value in state.tracks.items()}
    facts |= {(name, *entry) for name, layer in state.layers.items() for entry in layer.items()}
    for piece in state.pieces.values():
        if piece.box != "out":
            # With no such mark, a Europa unit's supply worsens in its own side's turn.
            facts |= {(mark, piece.id) for mark in piece.marks if mark != f"unsupplied-since.{piece.side}"}
            facts |= {(name, piece.id, value) for name, value in piece.notes.items()}
    return {fact for fact in facts if not fact[0].startswith(NOT_CARRIED)}


def resumed(scenario, state):
    view = Game(scenario, state).view(None)
    return Game.start(dataclasses.replace(scenario, setup=setup_from(view)), 1).state


@pytest.mark.parametrize("name", ["dnieper-crossing", "sevastopol", "europa-riga", "aldwater"])
def test_at_the_head_of_each_movement_phase(name):
    game = open_file(name).game(1)
    walker, compared = Walker(game, 1, meddling=0), set()
    while len(compared) < 4 and not game.over:
        walker.step()
        stage = game.state.turn, game.state.phase
        if game.state.phase.endswith("movement") and stage not in compared:
            compared.add(stage)
            assert lasting(game.state) - lasting(resumed(game.scenario, game.state)) == set()
    assert len(compared) == 4


@pytest.mark.parametrize("name", ["dnieper-crossing", "sevastopol"])
def test_only_a_phase_that_says_so_would_give_something_twice(name):
    game = open_file(name).game(1)
    walker, seen, repeating = Walker(game, 1, meddling=0), set(), set()
    while game.state.turn < game.scenario.setup.start.turn + 2:
        walker.step()
        if (stage := (game.state.turn, game.state.phase, game.side)) not in seen:
            seen.add(stage)
            if lasting(resumed(game.scenario, game.state)) - lasting(game.state):
                repeating.add((game.state.phase, bool(game.rules.given_twice(game.seen))))
    assert ("replacements", True) in repeating
    assert all(says_so for _, says_so in repeating)


@pytest.mark.parametrize(
    ("name", "type", "mark"),
    [
        ("special-units", "hq", "disbanded"),
        ("special-units", "bridge", "unfinished"),
        ("special-units", "super-heavy", "to-deploy"),
        ("europa-riga", "infantry", "excess"),
        ("europa-riga", "infantry", "unsupplied-since.axis"),
        ("europa-riga", "infantry", "unsupplied-since.allied"),
    ],
)
def test_a_rare_mark(name, type, mark):
    game = open_file(name).game(1)
    play = Draft(game.scenario, game.state)
    play.mark([unit.id for unit in game.state.units.values() if unit.type == type], mark)
    marked = {fact for fact in lasting(play.state) if fact[0] == mark}
    assert marked and marked <= lasting(resumed(game.scenario, play.state))


@pytest.mark.parametrize(
    ("trait", "weather", "format"), [("non-op", "snow", 1), ("disbanded", "snow", 2), ("non-op", "lingering-snow", 2)]
)
def test_a_value_that_format_1_lacks_makes_a_later_format(trait, weather, format):
    table = Table(unit("hq", "soviet", "hq", "0-1-5", "0101", traits=[trait]), weather=weather)
    assert as_document(table.scenario)["format"] == format


def test_efs_tracks_and_markers():
    game = open_file("sevastopol").game(1)
    play = Draft(game.scenario, game.state)
    strongpoint = min(game.state.layers["strongpoint"])
    play.paint("strongpoint-emergency", {strongpoint: 1})
    play.paint("objectives-supplied", {game.scenario.setup.victory.places[0].hex: 1})
    for track, value in {"axis.loss-track": 2, "weather": "snow", "lingering-snow": 1, "dry-turns": 0}.items():
        play.set(track, value)
    assert lasting(play.state) <= lasting(resumed(game.scenario, play.state))


def test_the_set_up_card_tells_what_no_counter_shows():
    hq = unit("hq", "soviet", "hq", "0-1-5", None, box="cadre", traits=["disbanded"])
    table = Table(hq, unit("m", "soviet", "infantry", "1-2-4", "0101", traits=["militia", "freed"]))
    directions = table.rules.table_play(table.now).directions
    assert "HQ-8" in " ".join(directions["hq"]) and "Freed" in directions["m"]


def test_emergency_supply_on_a_hex_with_no_strongpoint_is_pointed_out():
    scenario = Table().scenario
    setup = replace(scenario.setup, start=replace(scenario.setup.start, unsupplied_strongpoints=(0,)))
    places = [problem.place for problem in scenario.rules.problems(dataclasses.replace(scenario, setup=setup))]
    assert ("start", "unsupplied-strongpoints", 0) in places
