"""Choosing the turn's attacks."""

import math
from collections import Counter
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.prompts import Target
from efsdesk.engine.state import Piece
from efsdesk.opponent.area.judgement import chance, fighters, might, peril, price, worth
from efsdesk.opponent.offers import reach
from efsdesk.rules.area import landing_craft, mines
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.situation import Situation

_SURE = 0.9
_LEAST_CHANCE = 0.55
_CAPITAL_RISK = 0.3


class Attack(NamedTuple):
    gain: float
    space: Space
    force: list[Piece]
    odds: float


def plan(now: Situation, pieces: list[Piece]) -> list[Attack]:
    """The best attack first, then the best with what is left, and so on."""
    known: dict[tuple[Space | None, str], dict[Space, Target]] = {}
    free: dict[str, dict[Space, Target]] = {}
    for piece in _spare(now, pieces):
        key = (piece.space, now.type(piece).id)
        if key not in known:
            lit = reach(now, [piece], ROUND).items()
            known[key] = {s: target for s, target in lit if now.is_hostile(s) and not now.is_neutral(s)}
        free[piece.id] = known[key]
    lift = Counter({s: sum(now.type(boat).capacity for boat in landing_craft.idle_craft(now, s)) for s in now.stacks})
    targets, attacks = sorted({space for ways in free.values() for space in ways}), []
    while options := [found for space in targets if (found := _muster(now, space, free, lift)).gain > 0]:
        best = max(options, key=lambda attack: attack.gain / math.sqrt(price(now, attack.force)))
        for piece in best.force:
            lift[piece.space or 0] -= now.type(piece).size * _by_craft(now, piece, free.pop(piece.id)[best.space])
        targets = [option.space for option in options if option is not best]
        attacks.append(best)
    return attacks


def _spare(now: Situation, pieces: list[Piece]) -> list[Piece]:
    """All that can fight, less the infantry that its capital needs."""
    able = [piece for piece in now.of_kind(pieces, "land", "air", "sea") if now.type(piece).attack]
    capital = now.power.capital
    if capital is None or not now.is_friendly(capital):
        return able
    guards = sorted((p for p in able if p.space == capital), key=lambda piece: now.type(piece).attack)
    kept = [piece for piece in fighters(now, now.friends(capital), capital) if piece not in guards]
    # What is bought this turn is placed there too, and counts as a few more.
    while guards and peril(now, capital, [*kept, *kept[:3]]) > _CAPITAL_RISK:
        kept.append(guards.pop(0))
    return [piece for piece in able if piece not in kept]


def _by_craft(now: Situation, piece: Piece, way: Target) -> bool:
    return now.kind(piece) == "land" and any(map(now.is_sea, way.path[1:]))


def _muster(now: Situation, space: Space, free: dict[str, dict[Space, Target]], lift: Counter[Space]) -> Attack:
    """Units join until the result is sure: troops before aircraft, and by unmined ways before mined ones."""
    defenders = fighters(now, now.enemies(space), space)
    defense, room = might(now, defenders, False), Counter(lift)

    def dice(piece: Piece) -> list[int]:
        return mines.dice_on(now, free[piece.id][space].path) if now.kind(piece) == "land" else []

    def reluctance(piece: Piece) -> tuple[bool, int, int]:
        return now.kind(piece) == "air", sum(dice(piece)), now.type(piece).cost

    force: list[Piece] = []
    mined: dict[tuple[Space, ...], float] = {}
    best = Attack(0, space, [], 0)
    for piece in sorted((now.pieces[id] for id, ways in free.items() if space in ways), key=reluctance):
        way = free[piece.id][space]
        if _by_craft(now, piece, way):
            if room[piece.space or 0] < now.type(piece).size:
                continue
            room[piece.space or 0] -= now.type(piece).size
        force.append(piece)
        mined[way.path[-2:]] = max(mined.get(way.path[-2:], 0), sum(dice(piece)) / 6)
        thinned = (
            sum(mined.values()) + len(now.of_kind(force, "air")) * bool(now.of_kind(now.enemies(space), "gun")) / 6
        )
        attack = might(now, force, True, thinned)
        odds = chance(attack, defense, len(force) + len(defenders)) * (thinned < len(force))
        lost = min(1.0, thinned / len(force) + (1 - math.sqrt(max(0.0, 1 - defense / attack)) if attack else 1))
        ground = worth(now, space) * bool(now.of_kind(force, "land"))
        gain = odds * (ground + price(now, defenders) - 0.7 * lost * price(now, force)) - (1 - odds) * 0.6 * price(
            now, force
        )
        if odds >= _LEAST_CHANCE and gain > best.gain and (defenders or ground):
            best = Attack(gain, space, list(force), odds)
        if odds >= _SURE and (ground or now.is_sea(space)):
            break
    return best
