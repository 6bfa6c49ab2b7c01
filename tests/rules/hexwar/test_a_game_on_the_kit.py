"""The recipe for a rule system, followed for a tiny game: each side moves, then fights."""

import dataclasses
from fractions import Fraction
from typing import Literal

import pytest
from msgspec.structs import replace

from efsdesk.board.kinds import ANY, Kinds
from efsdesk.engine.actions import RefusedError, refuse
from efsdesk.engine.answers import EndPhase
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.display import Face, Figure
from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Prompt, Target, Tip
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats import scenarios
from efsdesk.formats.errors import FileError
from efsdesk.formats.saves import decode_progress, encode_progress
from efsdesk.opponent import PLAYERS, play_out
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.combat.front import attack_sites, in_contact, troops_beside
from efsdesk.rules.hexwar.combat.table import OddsTable
from efsdesk.rules.hexwar.movement.mover import BasicMover, ZocEffects
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.movement.router import routers_for
from efsdesk.rules.hexwar.movement.ways import Allowance, BasicWay, Leg
from efsdesk.rules.hexwar.outlook import Referee, Role, UnitFacts, Valuation
from efsdesk.rules.hexwar.ownership import taken_by
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.ruleset import HexRuleset
from efsdesk.rules.hexwar.setup import HexSetup, HexUnit
from efsdesk.rules.hexwar.supply import net
from efsdesk.rules.hexwar.supply.ground import ground_of
from efsdesk.rules.hexwar.terms import ARRIVING, ELIMINATED, OWNER, PHASE
from efsdesk.rules.hexwar.terrain import TerrainMap
from efsdesk.rules.hexwar.turn import arrivals
from efsdesk.rules.hexwar.turn.sequence import SequenceOfPlay, player_turns
from efsdesk.rules.hexwar.words import hex_words
from efsdesk.rules.hexwar.zones import Zones

# 1. The keys of its files, its terrain and its chart.

Side = Literal["blue", "grey"]
SIDES = ("blue", "grey")
KINDS = Kinds({"terrain": {"clear": {"cost": 1}, "woods": {"cost": 2}}})
TABLE = OddsTable(["1-1", "2-1"], [["De", "De"], ["-", "De"]], lowest_roll=1, die=2, too_low="Ae")
MOVED, FOUGHT = PHASE + "moved", PHASE + "fought"


class RaidUnit(HexUnit, frozen=True, kw_only=True):
    side: Side
    strength: int = 1


class RaidSetup(HexSetup[Side], frozen=True, kw_only=True):
    units: tuple[RaidUnit, ...] = ()


# 2. Its position.


@cached
def terrain_of(scenario):
    return TerrainMap(scenario.board, KINDS)


@cached
def zones_of(scenario, side):
    return Zones(lambda space, post: scenario.board.grid.neighbours(space))


class Raid(HexPosition):
    sides = SIDES

    @cached
    def zoc(self, side):
        return zones_of(self.scenario, side).around(self.stands(side))


# 3. Its own rules.


class March(BasicWay):
    def __init__(self, now, piece):
        super().__init__(piece)
        self.now = now

    def legs(self, node):
        for near in self.now.grid.neighbours(node[0]):
            yield Leg((near, 0), self.now.terrain.at(near).kinds[-1].cost_in(ANY).halves)


def may_move(now, piece):
    return MOVED not in piece.marks and now.acting(piece.side, "movement")


def mover(now, piece):
    """Each unit makes one move of 2 MP, and stops in an enemy ZOC."""
    return BasicMover(now, March(now, piece), Allowance(Fraction(2)), zoc_effects=ZocEffects(stop=("RAID-2",)))


def reach(now, pieces):
    if not all(may_move(now, piece) for piece in pieces):
        return refuse("It cannot move now", "RAID-1")
    return BasicReach(routers_for([mover(now, piece) for piece in pieces]))


def strength_of(now, force):
    return sum(now.unit(piece).strength for piece in force)


def enter(play, id, space):
    play.put(replace(play.piece(id), space=space, box="").marked(MOVED))
    play.paint(OWNER, taken_by(play.now, play.piece(id).side, [space]))


class Attack(PhaseAction, frozen=True):
    space: int

    def perform(self, play):
        now, defenders = play.now, play.now.at(self.space)
        attackers = troops_beside(now, now.foe(defenders[0].side), self.space)
        strengths = strength_of(now, attackers), strength_of(now, defenders)
        result = TABLE.faces(TABLE.column(*strengths))[play.roll(2, "combat", self.space) - 1]
        play.paint(FOUGHT, {self.space: 1})
        for piece in {"Ae": attackers, "De": defenders, "-": []}[result]:
            play.update(piece.id, space=None, box=ELIMINATED)


def targets(now, side):
    def judge(space):
        if space in in_contact(now, side) and space not in now.layer(FOUGHT):
            return Target(Attack(space), style="attack")
        return refuse("Each enemy hex in contact is attacked once", "RAID-3")

    return attack_sites(now, side, judge, lambda space: Tip("Attack"))


# 4. Its sequence of play.


class RaidSequence(SequenceOfPlay):
    def stages(self, now):
        return player_turns(SIDES, ("movement", "combat"))

    def idle(self, now, stage):
        return now.phase_kind == "combat" and not targets(now, stage.side).lit

    def prompt(self, now, stage):
        if now.phase_kind == "combat":
            return Prompt(stage.side, stage.title, "Attack.", targets=targets(now, stage.side))
        pieces = (*now.placed(stage.side), *now.boxed(ARRIVING, stage.side))
        return Prompt(stage.side, stage.title, "Move.", waiting=tuple(p.id for p in pieces if MOVED not in p.marks))

    def pick_up(self, now, pieces, mode):
        if any(piece.space is None for piece in pieces):
            return arrivals.pick_up(now, pieces, ["movement"], "RAID-4")
        return reach(now, pieces)

    def move(self, play, move):
        for id in move.pieces:
            enter(play, id, move.to)

    def arrive(self, play, arrival):
        arrivals.log_arrival(play, arrival)
        enter(play, arrival.piece, arrival.space)


# 5. Its referee, for the planning interface and the map's front line.


def facts(now, piece):
    strength = now.unit(piece).strength
    return UnitFacts(piece.id, piece.space, strength, strength, 1, 2, 0, "", False, Role.COMBAT, exerts_zoc=True)


def supply(now, side, forces):
    """A line of any length that avoids the enemy."""
    line = net.SupplyLeg(net.OVERLAND, ground_of(now).anywhere.into(~forces.enemies), None)
    return net.Net(now.scenario, side, now.listed_sources(side), net.Lines([line]))


def value_attack(now, force, target):
    attack, defense = strength_of(now, force), strength_of(now, now.at(target))
    column = TABLE.column(attack, defense)
    return Valuation(True, attack, defense, column, faces=TABLE.faces(column))


REFEREE = Referee(
    unit=facts,
    movers=lambda now, side: [mover(now, piece) for piece in now.placed(side) if may_move(now, piece)],
    next_movers=lambda now, side: [mover(now, piece) for piece in now.placed(side)],
    fits=lambda now, space, stack: True,
    zoc_from=lambda now, id, space: now.grid.neighbours(space),
    sources=Raid.listed_sources,
    supply=supply,
    needs_supply=lambda now, piece: False,
    attack=value_attack,
)


# 6. Its ruleset.


class RaidRules(HexRuleset):
    name = title = "raid"
    vocabulary = hex_words(Vocabulary(sides={"blue": "Blue", "grey": "Grey"}, die=2), KINDS)
    setup_type, unit_type, sequence = RaidSetup, RaidUnit, RaidSequence()

    def position(self, scenario, state):
        return Raid(scenario, state, terrain_of(scenario))

    def faces(self, unit):
        return (Face(unit.side, "infantry", figures=(Figure(str(unit.strength)),)),)

    def referee(self):
        return REFEREE


FILE = """
rules = "raid"
turns = 2
supply = { blue = ["0101"] }
victory.places = [{ hex = "0105", points = 3 }]
hints = [{ text = "Close in", phase = "blue-movement" }]
units = [
    { id = "b1", side = "blue", type = "infantry", strength = 2, hex = "0102" },
    { id = "b2", side = "blue", type = "infantry", arrives = 2 },
    { id = "g1", side = "grey", type = "infantry", hex = "0105" },
]

[map]
columns = 2
rows = 6
terrain.woods = ["0202"]
"""


@pytest.fixture
def read(monkeypatch, tmp_path):
    """Its name, which a real game adds to efsdesk/rules/__init__.py."""
    monkeypatch.setattr(scenarios, "RULESET_NAMES", ("raid",))
    monkeypatch.setattr(scenarios, "ruleset", lambda name: RaidRules())

    def read(text=FILE):
        path = tmp_path / "raid.toml"
        path.write_text(text, "utf-8")
        return scenarios.read_scenario(path)

    return read


@pytest.fixture
def game(read):
    return Game.start(read(), seed=1)


def at(game, label):
    return game.scenario.board.geometry.find(label)


def test_a_phase_with_nothing_to_decide_passes_and_the_last_turn_ends_the_game(game):
    waited = []
    while not game.over:
        waited.append((game.state.turn, game.state.phase))
        game.act(EndPhase())
    assert waited == [(1, "blue-movement"), (1, "grey-movement"), (2, "blue-movement"), (2, "grey-movement")]
    assert game.outcome().winner == "grey"


def test_a_move_is_legal_exactly_where_it_is_lit(game):
    lit = game.pick_up(["b1"]).lit
    assert lit[at(game, "0202")].cost == 2
    assert lit[at(game, "0104")].style == "stop"
    for space in set(game.scenario.board.spaces) - set(lit):
        with pytest.raises(RefusedError):
            game.act(Move(("b1",), space))
    game.act(lit[at(game, "0103")].action)
    with pytest.raises(RefusedError, match="RAID-1"):
        game.act(Move(("b1",), at(game, "0102")))


def test_taking_the_objective_wins(game):
    for action in (Move(("b1",), at(game, "0104")), EndPhase(), Attack(at(game, "0105")), EndPhase(), EndPhase()):
        game.act(action)
    assert game.state.pieces["g1"].box == ELIMINATED
    game.act(Move(("b1",), at(game, "0105")))
    assert game.rules.score(game.seen) == {"blue": 3, "grey": 0}
    assert game.outcome().winner == "blue"


def test_a_reinforcement_enters_at_a_source_on_its_turn(game):
    assert game.pick_up(["b2"]).rules == ("RAID-4",)
    game.act(EndPhase())
    game.act(EndPhase())
    assert list(game.pick_up(["b2"]).lit) == [at(game, "0101")]
    game.act(arrivals.Arrive("b2", at(game, "0101")))
    assert game.state.pieces["b2"].space == at(game, "0101")


def test_a_unit_that_sets_up_freely_can_be_picked_up(read):
    game = Game.start(read(FILE.replace("arrives = 2", 'sets-up = ["0101", "0201"]')), seed=1)
    assert list(game.pick_up(["b2"]).lit) == [at(game, "0101"), at(game, "0201")]


def test_the_kit_shows_it(game):
    rules, view = game.rules, game.seen
    picture = rules.picture(view)
    assert [counter.id for stack in picture.stacks.values() for counter in stack] == ["b1", "g1"]
    assert rules.counter(view, "b1").face.figures == (Figure("2"),)
    assert [(marker.space, marker.text) for marker in picture.markers] == [(at(game, "0105"), "3")]
    assert [counter.id for tray in rules.trays(view) for counter in tray.counters] == ["b2"]
    assert at(game, "0104") in rules.overlay(view, "zoc", "blue").zones[0].spaces
    assert rules.status(view).phase == rules.status(view).phases[0]
    assert "0202" in rules.about_space(view, at(game, "0202")).title
    assert len(game.prompt().hints) == 1


def test_the_kit_plans_for_it(game):
    outlook = game.rules.outlook(game.seen, "blue")
    assert outlook.reach["b1"] == {space: target.cost for space, target in game.pick_up(["b1"]).lit.items()}
    assert outlook.front and at(game, "0105") in outlook.ground("grey")
    assert outlook.attack(["b1"], at(game, "0105")).column == 1
    assert outlook.after({"g1": None, "b1": at(game, "0105")}).score == {"blue": 3, "grey": 0}


def test_the_kit_checks_it(game):
    scenario = game.scenario
    assert scenario.rules.problems(scenario) == []
    first, second, third = scenario.setup.units
    setup = replace(scenario.setup, units=(first, replace(second, arrives=3), replace(third, hex=first.hex)))
    found = scenario.rules.problems(dataclasses.replace(scenario, setup=setup))
    assert [(problem.severity, problem.place) for problem in found] == [
        ("error", ("units", 0, "hex")),
        ("error", ("units", 2, "hex")),
        ("warning", ("units", 1, "arrives")),
    ]


def test_a_phase_that_the_game_lacks_is_an_error(read):
    with pytest.raises(FileError) as raised:
        read(FILE.replace("blue-movement", "blue-supply"))
    assert [problem.place for problem in raised.value.problems] == [("hints", 0, "phase")]


def test_a_position_becomes_a_set_up_that_opens_there(game):
    game.act(Move(("b1",), at(game, "0103")))
    game.act(EndPhase())
    setup = game.rules.as_setup(game.seen)
    again = Game.start(dataclasses.replace(game.scenario, setup=setup), seed=2)
    assert (again.state.phase, again.state.pieces) == (game.state.phase, game.state.pieces)
    assert again.seen.owner(at(game, "0103")) == "blue"


def test_random_players_finish_a_game_that_can_be_saved(game):
    play_out(game, {side: PLAYERS["random"](side) for side in SIDES})
    assert game.over
    assert decode_progress(game.scenario, encode_progress(game)).state == game.state
