"""The engine knows no game: a courier crosses three rooms, and a guard may challenge him on the way."""

import pytest
from msgspec.structs import replace

from efsdesk.board import Board
from efsdesk.engine import overrides
from efsdesk.engine.actions import Action, RefusedError, refuse
from efsdesk.engine.answers import Decline, Pick, Roll
from efsdesk.engine.display import Outcome
from efsdesk.engine.game import Game
from efsdesk.engine.position import Position
from efsdesk.engine.prompts import Offer, Prompt, Sites, Target
from efsdesk.engine.ruleset import Ruleset
from efsdesk.engine.scenario import Scenario, Setup, Unit
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Decision, Step
from efsdesk.engine.vocabulary import Vocabulary
from efsdesk.formats.saves import decode_progress, encode_progress

HALL, GATE, VAULT = range(3)


class Enter(Action, frozen=True):
    to: int


class Search(Action, frozen=True):
    """The guard rolls to find what is hidden."""


class Rooms:
    count = 3

    def neighbours(self, space):
        return [near for near in (space - 1, space + 1) if 0 <= near < 3]

    def label(self, space):
        return ("Hall", "Gate", "Vault")[space]


class Walk(Decision, frozen=True, kw_only=True, tag="walk"):
    def automatic(self, position):
        return None

    def prompt(self, position):
        def judge(space):
            return Target(Enter(space)) if space == VAULT else refuse("No loitering", "RUN-1")

        return Prompt(self.side, "Walk", "Go to the vault", targets=Sites("", range(3), judge))

    def answer(self, draft, action):
        draft.update("courier", space=GATE)
        draft.then(Challenge(side="guard"), Arrive(to=action.to))


class Challenge(Decision, frozen=True, kw_only=True, tag="challenge"):
    def prompt(self, position):
        return Prompt(self.side, "Challenge", "", (Offer("Search", Search()), Offer("Wave", Decline())))

    def answer(self, draft, action):
        if isinstance(action, Search):
            draft.set("search", draft.roll(6, "search"))
            draft.log(f"He carries {draft.uncover('letter')}", kind="reveal")


class Arrive(Step, frozen=True, kw_only=True, tag="arrive"):
    to: int

    def run(self, draft):
        draft.update("courier", space=self.to)


class Courier(Ruleset):
    name = title = "courier"
    vocabulary = Vocabulary(sides={"spy": "Spy", "guard": "Guard"})
    step_types = (Walk, Challenge, Arrive)

    def position(self, scenario, state):
        return Position(scenario, state)

    def begin(self, draft, units):
        draft.define(*units)
        draft.put(*(Piece(unit.id, unit.side, unit.hex) for unit in units))
        draft.hide("letter", "the plans", "spy")
        draft.then(Walk(side="spy"))

    def outcome(self, view):
        return Outcome("spy" if view.pieces["courier"].space == VAULT else None, "Done")


SCENARIO = Scenario(Courier(), Board(Rooms()), Setup(units=(Unit(id="courier", side="spy", type="man", hex=HALL),)), {})


@pytest.fixture
def game():
    game = Game.start(SCENARIO, seed=5)
    game.act(game.prompt().targets.lit[VAULT].action)
    return game


def test_the_other_side_decides_in_the_middle_of_a_move(game):
    assert (game.side, game.state.pieces["courier"].space) == ("guard", GATE)
    game.act(Decline())
    assert game.over
    assert game.outcome().winner == "spy"


def test_a_save_in_mid_move_plays_on_and_undoes_like_the_original(game):
    loaded = decode_progress(SCENARIO, encode_progress(game))
    assert loaded.act(Search()) == game.act(Search())
    loaded.undo()
    assert loaded.side == "guard"
    loaded.undo()
    assert loaded.state == Game.start(SCENARIO, seed=5).state
    loaded.go_to(2)
    assert loaded.state == game.state


def test_undo_does_not_reroll_and_knows_what_was_disclosed(game):
    rolls = set()
    for _ in range(8):
        assert game.act(Search()).disclosed
        rolls.add(game.state.tracks["search"])
        game.undo()
    assert len(rolls) == 1
    assert not game.act(Decline()).disclosed


def test_dice_differ_by_seed_and_show_every_face():
    def searched(seed):
        game = Game.start(SCENARIO, seed)
        game.act(Enter(VAULT))
        game.act(Search())
        return game.state.tracks["search"]

    assert {searched(seed) for seed in range(60)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("roll", [1, 6])
def test_a_player_may_throw_their_own_die(game, roll):
    game.act(Search(), [roll])
    assert game.state.tracks["search"] == roll
    game.undo()
    game.act(overrides.OwnRolls((7 - roll,)))
    game.act(Search())
    assert game.state.tracks["search"] == 7 - roll


def test_a_die_typed_for_an_action_that_rolls_none_is_dropped(game):
    game.act(Decline(), [3])
    assert game.state.own_rolls == ()


def test_a_view_holds_only_its_own_secrets_and_no_seed(game):
    assert game.view("spy").state.secrets["letter"].value == "the plans"
    for side in ("guard", None):
        assert game.view(side).state == replace(game.state, seed=0, secrets={})
        assert game.view(side).scenario.setup.units == ()


@pytest.mark.parametrize(
    "action",
    [Enter(GATE), Roll(), Pick("nobody"), Enter(9)],
)
def test_a_refusal_changes_nothing(action):
    game = Game.start(SCENARIO, seed=5)
    before = game.state
    with pytest.raises(RefusedError):
        game.act(action)
    assert game.state is before
    assert not game.can_undo


def test_a_refusal_carries_its_clause():
    with pytest.raises(RefusedError, match=r"No loitering \(RUN-1\)"):
        Game.start(SCENARIO, seed=5).act(Enter(HALL))


def test_an_override_is_logged_and_the_decision_still_waits(game):
    entry = game.act(overrides.ForceMove(("courier",), HALL))
    assert [line.kind for line in entry.log] == ["override"]
    assert (game.side, game.state.pieces["courier"].space) == ("guard", HALL)
