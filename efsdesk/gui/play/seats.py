"""Whether a person or the computer decides, and so whose secrets the window may show."""

from typing import TYPE_CHECKING

from efsdesk.engine.actions import Action
from efsdesk.engine.game import Game
from efsdesk.engine.journal import Seat, side_of
from efsdesk.engine.ruleset import Ruleset

if TYPE_CHECKING:
    from efsdesk.opponent.styles import Level

LEVELS: dict[Seat, "Level"] = {"computer:easy": "easy", "computer": "normal", "computer:hard": "hard"}
"""The seats in which the computer decides everything."""
_SEATS: dict[Seat, str] = {
    "person": "A person",
    **{seat: f"The computer ({level})" for seat, level in LEVELS.items()},
    "defense": "The computer, in defense only",
}


def offered(rules: Ruleset) -> dict[Seat, str]:
    """Each seat's title. Rules that never say whose turn it is have no defensive decisions."""
    defends = type(rules).phasing is not Ruleset.phasing
    return {seat: title for seat, title in _SEATS.items() if defends or seat != "defense"}


def holds(game: Game, role: str, seat: Seat) -> bool:
    """For a side, whether all of its powers have this seat."""
    return all(game.journal.seat(each) == seat for each in game.roles if role in (each, side_of(each)))


def is_computers(game: Game, side: str) -> bool:
    """Whether the computer plays all of a side, at whatever level."""
    return all(game.journal.seat(role) in LEVELS for role in game.roles if side_of(role) == side)


def level(game: Game) -> "Level":
    """That at which the computer makes the pending decision."""
    return LEVELS.get(game.journal.seat(game.role or ""), LEVELS["computer"])


def is_defensive(game: Game) -> bool:
    return not game.over and game.rules.phasing(game.seen) not in (None, game.side)


def by_computer(game: Game) -> bool:
    """Whether the pending decision is the computer's."""
    seat = game.journal.seat(role) if (role := game.role) else "person"
    return seat in LEVELS or (seat == "defense" and is_defensive(game))


def spectator(game: Game) -> str | None:
    """Whose eyes to look through while no person decides: the only side that a person plays in full, if any."""
    own = {side_of(role) for role in game.roles if game.journal.seat(role) == "person"}
    return own.pop() if len(own) == 1 else None


def attentiveness(game: Game) -> list[Action]:
    """The changes of standing choice that the computer's sides still need."""
    if game.over:
        return []
    sides = sorted({side_of(role) for role in game.roles if game.journal.seat(role) != "person"})
    return [action for side in sides for action in game.rules.attentive(game.view(side), side)]


def next_stop(game: Game, way: int) -> int:
    """Where an undo (-1) or a redo (1) ends: at a person's decision, or the computer would play on at once."""
    if all(game.journal.seat(role) == "person" for role in game.roles):
        return game.next_stop(way)
    trial = game.copy()
    trial.go_to(trial.next_stop(way))
    if any(game.journal.seat(role) not in LEVELS for role in game.roles):
        while by_computer(trial) and 0 < trial.done < len(trial.history):
            trial.go_to(trial.next_stop(way))
    return trial.done
