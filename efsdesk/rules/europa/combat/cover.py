"""What protects a hex: its terrain, one fortification and the hexsides crossed (EU-TER-1 to EU-TER-4)."""

from collections.abc import Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.charts import Terrain
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.words import spoken


class Feature(NamedTuple):
    name: str
    effects: Terrain
    rules: tuple[str, ...]

    @property
    def title(self) -> str:
        return spoken(self.name) + " hexside" * (self.name in terms.WALLS)


def _feature(now: Situation, name: str, *rules: str) -> Feature:
    return Feature(name, now.charts.terrain[name], ("EU-TER-1", *rules))


def shelters(now: Situation, target: Space, side: str) -> list[str]:
    """The fortifications among which this side may choose."""
    builder = now.first_owner(target) == side
    return [kind for kind in now.fortifications(target) if builder or kind not in terms.OUVRAGES]


def of_hex(now: Situation, target: Space, fortification: str) -> list[Feature]:
    name, rules = now.ground(target)
    found = [_feature(now, name, *rules)]
    if "dot-city" in now.board.terrain_at(target) and not now.major_city(target):
        found.append(_feature(now, "dot-city"))
    if fortification:
        found.append(_feature(now, fortification, *["EU-TER-3"] * (len(now.fortifications(target)) > 1)))
    return found


def wall(now: Situation, attacker: Piece, target: Space) -> str:
    """The fortified hexside that a unit attacks across, if it protects the defender."""
    if now.first_owner(target) != terms.foe(attacker.side):
        return ""
    return next((kind for kind in terms.WALLS if now.board.faces(kind, target, where(attacker))), "")


def crossed(now: Situation, attacker: Piece, target: Space) -> list[Feature]:
    found = []
    if (river := now.river(where(attacker), target)) and now.weather_at(target) != terms.SNOW:
        found.append(_feature(now, river, *["EU-TER-2"] * (river == "major-river")))
    if kind := wall(now, attacker, target):
        found.append(_feature(now, kind))
    return found


def crossed_by_all(now: Situation, attackers: Sequence[Piece], target: Space) -> list[Feature]:
    """The hexsides whose modifier applies. Where the attackers cross two grades of one, it is the lesser."""
    troops = [piece for piece in attackers if not now.profile(piece).artillery] or attackers
    crossings = [crossed(now, piece, target) for piece in troops]
    found = []
    for grades in (terms.RIVERS, terms.WALLS):
        met = [feature for features in crossings for feature in features if feature.name in grades]
        if met and len(met) == len(troops):
            found.append(max(met, key=lambda feature: grades.index(feature.name)))
    return found


def layers(now: Situation, attackers: Sequence[Piece], target: Space, fortification: str) -> list[str]:
    """EU-TER-3: which of terrain, hexside and fortification bear on the attack."""
    present = {
        "terrain": any(feature.effects.drm or feature.effects.divisor > 1 for feature in of_hex(now, target, "")),
        "hexside": any(crossed(now, piece, target) for piece in attackers),
        "fortification": bool(fortification),
    }
    return [name for name in present if present[name]]
