"""The worksheet of an attack that has not been made, for the command line."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import grouped
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Worksheet
from efsdesk.rules.area import sequence, terms
from efsdesk.rules.area.battle import preview
from efsdesk.rules.area.forces import entry_of
from efsdesk.rules.area.movement import aircraft, legality, reach
from efsdesk.rules.area.situation import Situation


def what_if(now: Situation, attackers: Sequence[str], target: Space) -> Worksheet:
    """As if it were their combat movement. An entry's id means all of its units, unless one is named by number."""
    title, pieces = f"Battle for {now.name(target)}", _named(now, attackers)
    if len({now.nation(piece).id for piece in pieces}) > 1:
        return Worksheet(title, refuse("Allies never attack together", "AA-UNI-2"))
    now = _in_combat_movement(now, pieces[0])
    if not now.is_hostile(target):
        return Worksheet(title, refuse(f"There is nothing to attack in {now.name(target)}", "AA-MOV-3"))
    moving = [piece for piece in pieces if piece.space != target and not _supports(now, piece, target)]
    groups = grouped(moving, partial(_order, now))
    overflown: dict[str, list[Space]] = {}
    for _, group in sorted(groups.items()):
        ways = reach.pick_up(now, group)
        if isinstance(ways, Refusal):
            return Worksheet(title, ways)
        if target not in ways.lit:
            return Worksheet(title, ways.refusal(target))
        path = ways.lit[target].path
        overflown |= {plane.id: aircraft.overflown_guns(now, path) for plane in now.of_kind(group, "air")}
        now = preview.supposing(now, preview.arriving(now, legality.party(now, group, path), path))
    return preview.worksheet(now, target, overflown=overflown)


def _order(now: Situation, piece: Piece) -> tuple[int, Space]:
    """Troops go first, then ships, then aircraft."""
    return {"sea": 1, "air": 2}.get(now.kind(piece), 0), -1 if piece.space is None else piece.space


def _named(now: Situation, names: Sequence[str]) -> list[Piece]:
    whole = set(names) - {entry_of(name) for name in names if "#" in name}
    alive = (piece for piece in now.pieces.values() if piece.space is not None)
    others = [piece for piece in alive if "#" in piece.id and entry_of(piece.id) in whole]
    return [piece for piece in now.pieces.values() if piece.id in names] + others


def _supports(now: Situation, piece: Piece, target: Space) -> bool:
    """A ship off the coast bombards or unloads from where it is."""
    return now.kind(piece) == "sea" and not now.is_sea(target) and piece.space in now.map.neighbours(target)


def _in_combat_movement(now: Situation, piece: Piece) -> Situation:
    tracks = now.state.tracks | {terms.POWER: now.nation(piece).id, terms.STAGE: terms.COMBAT_MOVEMENT}
    then = now.with_state(replace(now.state, tracks=tracks))
    if now.is_own(piece):
        return then
    layers = {terms.OWNER: dict(now.layer(terms.OWNER)), **sequence.opening_layers(then)}
    return now.with_state(replace(then.state, layers=layers))
