"""Choosing the turn's attacks."""

import math
from collections import Counter
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import reach
from efsdesk.opponent.area.estimates import (
    chance,
    might,
    price,
    share_lost,
    spare,
    theirs_in,
    worth,
)
from efsdesk.rules.area import landing_craft, mines
from efsdesk.rules.area.movement.march import Path
from efsdesk.rules.area.movement.reach import ROUND
from efsdesk.rules.area.situation import Situation


class Attack(NamedTuple):
    """`lost` is the share of the force that a victory would cost."""

    gain: float
    space: Space
    force: list[Piece]
    odds: float
    lost: float = 0


class Offensive:
    """It values each battle by itself. An attack needs the `least_chance`, and gathers units until it is `sure`."""

    least_chance, sure = 0.55, 0.9

    def __init__(self, now: Situation) -> None:
        self.now = now
        self.free: dict[str, dict[Space, Path]] = {}
        """For each unit that has no part yet, its way to each target."""
        idle = {space: landing_craft.idle_craft(now, space) for space in now.stacks}
        self._lift = Counter({space: sum(now.type(boat).capacity for boat in craft) for space, craft in idle.items()})

    def plan(self, pieces: list[Piece]) -> list[Attack]:
        """The best attack first, then the best with what is left, and so on."""
        self.find_ways(spare(self.now, pieces))
        targets, attacks = sorted({space for ways in self.free.values() for space in ways}), []
        while options := [found for space in targets if (found := self._gather(space)).gain > 0]:
            best = max(options, key=lambda attack: attack.gain / math.sqrt(price(self.now, attack.force) or 1))
            self.commit(best)
            targets = [option.space for option in options if option is not best]
            attacks.append(best)
        return attacks

    def find_ways(self, pieces: list[Piece]) -> None:
        now, known = self.now, dict[tuple[Space | None, str], dict[Space, Path]]()
        for piece in pieces:
            key = (piece.space, now.type(piece).id)
            if key not in known:
                lit = reach(now, [piece], ROUND).items()
                known[key] = {s: target.path for s, target in lit if now.is_hostile(s) and not now.is_neutral(s)}
            self.free[piece.id] = known[key]

    def commit(self, attack: Attack) -> None:
        for piece in attack.force:
            if self._by_craft(piece, self.free.pop(piece.id)[attack.space]):
                self._lift[where(piece)] -= self.now.type(piece).size

    def gain(self, attack: Attack, defenders: list[Piece]) -> float:
        now, odds, stake = self.now, attack.odds, price(self.now, attack.force)
        ground = worth(now, attack.space) if now.of_kind(attack.force, "land") else 0
        return odds * (ground + price(now, defenders) - 0.7 * attack.lost * stake) - (1 - odds) * 0.6 * stake

    def _by_craft(self, piece: Piece, way: Path) -> bool:
        return self.now.kind(piece) == "land" and any(map(self.now.is_sea, way[1:]))

    def _gather(self, space: Space) -> Attack:
        """Units join until the result is sure: troops before aircraft, and by unmined ways before mined ones."""
        now, free = self.now, self.free
        defenders = theirs_in(now, space)
        defense, room = might(now, defenders, False), Counter(self._lift)
        flak = bool(now.of_kind(now.enemies(space), "gun"))

        def dice(piece: Piece) -> list[int]:
            return mines.dice_on(now, free[piece.id][space]) if now.kind(piece) == "land" else []

        def reluctance(piece: Piece) -> tuple[bool, int, int]:
            return now.kind(piece) == "air", sum(dice(piece)), now.type(piece).cost

        force: list[Piece] = []
        mined: dict[Path, float] = {}
        best = Attack(0, space, [], 0)
        for piece in sorted((now.pieces[id] for id, ways in free.items() if space in ways), key=reluctance):
            way = free[piece.id][space]
            if self._by_craft(piece, way):
                if room[where(piece)] < now.type(piece).size:
                    continue
                room[where(piece)] -= now.type(piece).size
            force.append(piece)
            mined[way[-2:]] = max(mined.get(way[-2:], 0), sum(dice(piece)) / 6)
            thinned = sum(mined.values()) + (len(now.of_kind(force, "air")) / 6 if flak else 0)
            attack = might(now, force, True, thinned)
            odds = chance(attack, defense, len(force) + len(defenders)) if thinned < len(force) else 0
            trial = Attack(0, space, list(force), odds, min(1.0, thinned / len(force) + share_lost(attack, defense)))
            takes_ground = bool(now.of_kind(force, "land"))
            if odds >= self.least_chance and (defenders or takes_ground):
                best = max(best, trial._replace(gain=self.gain(trial, defenders)), key=lambda option: option.gain)
            if odds >= self.sure and (takes_ground or now.is_sea(space)):
                break
        return best
