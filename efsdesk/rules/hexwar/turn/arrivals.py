"""Reinforcements: they wait in `LATER` until their turn, and then in `ARRIVING` until they enter the map."""

from collections.abc import Callable, Collection, Iterable

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.prompts import Sites, Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.rules.hexwar.position import H, HexPosition

LATER, ARRIVING, ELIMINATED = "later", "arriving", "eliminated"


class Arrive(Action, frozen=True):
    piece: str
    space: Space


def due(now: HexPosition, side: str) -> list[Piece]:
    """Those whose turn has come."""
    return [piece for piece in now.boxed(LATER, side) if (now.unit(piece).arrives or 0) <= now.state.turn]


def release(play: Draft[H], side: str, *rules: str) -> None:
    pieces = due(play.now, side)
    for piece in pieces:
        play.update(piece.id, box=ARRIVING)
    if pieces:
        play.log(f"Reinforcements: {play.now.names(pieces)}", *rules)


def listed_entries(now: HexPosition, piece: Piece) -> tuple[Space, ...]:
    return now.unit(piece).enters or now.listed_sources(piece.side)


def sites(
    now: HexPosition,
    piece: Piece,
    hexes: Collection[Space],
    elsewhere: Refusal,
    closed: Callable[[Space], Refusal | None] = lambda space: None,
) -> Sites:
    """Those of these hexes that are not `closed` to it. `elsewhere` refuses all others."""

    def judge(space: Space) -> Target | Refusal:
        if space not in hexes:
            return elsewhere
        return closed(space) or Target(Arrive(piece.id, space))

    return Sites("Drop it on a lit hex", hexes, judge, lambda space: Tip(f"Place in {now.board.title(space)}"))


def not_an_entry(*rules: str) -> Refusal:
    return refuse("That is not one of its entry hexes", *rules)


def enemy_held(now: HexPosition, side: str, space: Space, *rules: str) -> Refusal | None:
    if now.owner(space) == now.foe(side) or now.troops(space, now.foe(side)):
        return refuse("The enemy holds that hex", *rules)
    return None


def placeable(pieces: Iterable[Piece], pick_up: Callable[[Piece], Targets | Refusal | None]) -> list[Piece]:
    """Those that have somewhere to go now."""
    return [piece for piece in pieces if isinstance(choice := pick_up(piece), Targets) and choice.lit]


def log_arrival(play: Draft[H], arrival: Arrive, *rules: str) -> None:
    now, space = play.now, arrival.space
    play.log(f"{now.name(play.piece(arrival.piece))} arrives in {now.board.title(space)}", *rules, space=space)
