"""Engineers in combat (EUE-1 to EUE-9)."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.terrain import Kind, Quality

_SHARE = Fraction(1, 7)


def doubled(now: Situation, piece: Piece, features: Collection[Kind]) -> bool:
    """EUE-4."""
    doubling = any(Quality.DOUBLES_ASSAULT_ENGINEERS in kind for kind in features)
    return doubling and now.profile(piece).kind == "assault-engineer"


def self_supported(now: Situation, piece: Piece, target: Space) -> bool:
    """EUE-9."""
    if not (now.option("engineer-self-support") and now.profile(piece).combat_engineer):
        return False
    return now.stronghold(target, Quality.ENGINEERS_SELF_SUPPORTED)


class Share(Struct, frozen=True):
    """The count of EUE-5, in REs."""

    engineers: Fraction
    total: Fraction
    rules: tuple[str, ...]

    @property
    def earned(self) -> bool:
        return self.engineers > 0 and self.engineers >= self.total * _SHARE

    @property
    def ratio(self) -> str:
        return f"{figure(self.engineers)} of {figure(self.total)} REs"

    @property
    def text(self) -> str:
        return f"{self.ratio} are engineers"

    @property
    def shortfall(self) -> Fraction:
        """More engineer REs that would earn it, to the half RE. They add to the total too."""
        return max(Fraction(1, 2), Fraction(ceil(2 * (self.total * _SHARE - self.engineers) / (1 - _SHARE)), 2))


def share(now: Situation, attackers: Sequence[Piece], features: Collection[Kind]) -> Share:
    """EUE-5 leaves artillery out of the count, and EUE-6 doubles an assault engineer in the share and the total."""
    engineers = total = Fraction(0)
    rules = ["EUE-5"]
    for piece in attackers:
        profile, twice = now.profile(piece), doubled(now, piece, features)
        if profile.kind == "assault-engineer":
            rules.append("EUE-6" if twice else "EUE-3")
        if not profile.artillery:
            res = 2 * profile.res if twice else profile.res
            total += res
            if profile.combat_engineer:
                engineers += res
    return Share(engineers, total, tuple(dict.fromkeys(rules)))
