"""What protects a hex: its terrain, one fortification and the hexsides crossed (EU-TER-1 to EU-TER-4)."""

from collections.abc import Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.terrain import Kind, Quality


class Feature(NamedTuple):
    """A kind as it bears on one attack. `drm` is its modifier in this weather."""

    kind: Kind
    drm: int
    rules: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.kind.title.lower()


def _feature(now: Situation, target: Space, kind: Kind, *rules: str) -> Feature:
    defender = next((piece.side for piece in now.at(target)), "")
    return Feature(kind, kind.drm_in(now.weather_at(target), defender) or 0, ("EU-TER-1", *rules))


@cached
def shelters(now: Situation, target: Space, side: str) -> list[str]:
    """The names of the fortifications among which this side may choose."""
    builder = now.first_owner(target) == side
    return [kind.name for kind in now.fortifications(target) if builder or Quality.FIRST_OWNER_ONLY not in kind]


@cached
def of_hex(now: Situation, target: Space, fortification: str) -> list[Feature]:
    ground, rules = now.ground(target)
    found = [_feature(now, target, ground, *rules)]
    found += [_feature(now, target, kind) for kind in now.besides_ground(target)]
    if fortification:
        chosen = ("EU-TER-3",) if len(now.fortifications(target)) > 1 else ()
        found.append(_feature(now, target, now.terrain.kinds.terrain[fortification], *chosen))
    return found


def wall(now: Situation, attacker: Piece, target: Space) -> Kind | None:
    """The fortified hexside that a unit attacks across, if it protects the defender."""
    if now.first_owner(target) != terms.foe(attacker.side):
        return None
    return now.terrain.line_protecting(target, where(attacker))


@cached
def crossed(now: Situation, attacker: Piece, target: Space) -> list[Feature]:
    found = []
    for kind in now.terrain.between(where(attacker), target).leading:
        if Quality.FORTIFIED_LINE not in kind and not now.frozen(kind, target):
            rules = ("EU-TER-2",) if Quality.MAJOR_RIVER in kind else ()
            found.append(_feature(now, target, kind, *rules))
    if line := wall(now, attacker, target):
        found.append(_feature(now, target, line))
    return found


def crossed_by_all(now: Situation, attackers: Sequence[Piece], target: Space) -> list[Feature]:
    """The hexsides whose modifier applies. Where the attackers cross two grades of one, it is the lesser."""
    troops = [piece for piece in attackers if not now.profile(piece).artillery] or attackers
    groups: dict[str, list[Feature]] = {}
    for piece in troops:
        for feature in crossed(now, piece, target):
            groups.setdefault(feature.kind.group, []).append(feature)
    return [min(met, key=lambda feature: feature.kind.rank) for met in groups.values() if len(met) == len(troops)]


def layers(now: Situation, attackers: Sequence[Piece], target: Space, fortification: str) -> list[str]:
    """EU-TER-3: which of terrain, hexside and fortification bear on the attack."""
    present = {
        "terrain": any(feature.drm or feature.kind.divisor > 1 for feature in of_hex(now, target, "")),
        "hexside": any(crossed(now, piece, target) for piece in attackers),
        "fortification": bool(fortification),
    }
    return [name for name in present if present[name]]
