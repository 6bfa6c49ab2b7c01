"""Armor and antitank shares (EU-AEC-1 to EU-AEC-4)."""

from fractions import Fraction
from typing import NamedTuple

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa.situation import Situation

HALF = Fraction(1, 2)


class Rating(NamedTuple):
    """`effect` is aeca, aecd or atec. `units` supplied it, and `starved` says that supply took some away."""

    effect: str
    capable: Fraction
    counted: Fraction
    drm: int
    units: tuple[str, ...]
    starved: bool

    @property
    def share(self) -> Fraction:
        return self.capable / self.counted if self.counted else Fraction(0)

    @property
    def ratio(self) -> str:
        return f"{figure(self.capable)} of {figure(self.counted)} REs"


@cached
def rating(now: Situation, pieces: tuple[Piece, ...], effect: str) -> Rating:
    graded: dict[str, list[Piece]] = {"full": [], "half": [], "neutral": [], "none": []}
    starved = False
    for piece in pieces:
        profile = now.profile(piece)
        if effect == "atec" and not profile.stacks:
            continue
        grade = profile.ratings[effect]
        if now.unsupplied(piece) >= 2:
            starved |= grade in ("full", "half")
            grade = "none"
        graded[grade].append(piece)
    full, half, neutral, none = map(now.res, graded.values())
    capable, counted = full + half / 2, full + half + none + max(Fraction(0), neutral - 2 * (full + half))
    band = sum(capable > 0 and capable >= counted * least for least in (Fraction(1, 7), HALF, Fraction(1)))
    units = tuple(piece.id for piece in (*graded["full"], *graded["half"]))
    return Rating(effect, capable, counted, now.charts.armor[effect][band], units, starved)
