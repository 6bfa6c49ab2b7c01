"""Reinforcements: they wait in `LATER` until their turn, and then in `ARRIVING` until they enter the map."""

from collections.abc import Callable, Collection, Iterable, Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, refuse
from efsdesk.engine.draft import Draft
from efsdesk.engine.events import held
from efsdesk.engine.prompts import Sites, Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.position import H, HexPosition
from efsdesk.rules.hexwar.terms import ARRIVING, LATER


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
    return spaces_of(now.scenario, now.unit(piece).enters) or now.listed_sources(piece.side)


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
        return closed(space) or limits.leaving_for(now, [piece], space) or Target(Arrive(piece.id, space))

    return Sites("Drop it on a lit hex", hexes, judge, lambda space: Tip(f"Place in {now.board.title(space)}"))


def pick_up(
    now: HexPosition,
    pieces: Sequence[Piece],
    kinds: Sequence[str],
    *rules: str,
    turn_name: Callable[[int], str] = "turn {}".format,
    closed: Callable[[Space], Refusal | None] = lambda space: None,
) -> Sites | Refusal:
    """A unit off the map is placed, in a phase of one of these kinds, on an entry hex that is not the enemy's."""
    piece = pieces[0]
    if len(pieces) > 1:
        return Refusal("Reinforcements are placed one at a time")
    if piece.box == LATER:
        return refuse(f"It arrives on {turn_name(now.unit(piece).arrives or 1)}", *rules)
    if piece.box != ARRIVING:
        return held.refusal(piece) or Refusal("It has been eliminated")
    if not now.acting(piece.side, *kinds):
        return refuse(f"It is placed in its side's {' or '.join(kinds)} phase", *rules)

    def barred(space: Space) -> Refusal | None:
        if now.owner(space) == now.foe(piece.side) or now.troops(space, now.foe(piece.side)):
            return refuse("The enemy holds that hex", *rules)
        return closed(space)

    hexes = [space for space in listed_entries(now, piece) if not now.at_sea(space)]
    return sites(now, piece, hexes, not_an_entry(*rules), barred)


def not_an_entry(*rules: str) -> Refusal:
    return refuse("That is not one of its entry hexes", *rules)


def placeable(pieces: Iterable[Piece], pick_up: Callable[[Piece], Targets | Refusal | None]) -> list[Piece]:
    """Those that have somewhere to go now."""
    return [piece for piece in pieces if isinstance(choice := pick_up(piece), Targets) and choice.lit]


def log_arrival(play: Draft[H], arrival: Arrive, *rules: str) -> None:
    now, space = play.now, arrival.space
    play.log(f"{now.name(play.piece(arrival.piece))} arrives in {now.board.title(space)}", *rules, space=space)
