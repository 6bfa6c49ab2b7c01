"""95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """For a rate. Unlike the usual interval, it holds for few games and for one-sided results."""
    if not trials:
        return 0.0, 1.0
    rate, spread = successes / trials, _Z * _Z / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread * spread / 4) / (1 + spread)
    # Rounding must not leave a rate of 0 or 1 outside its own interval.
    return (centre - half if successes else 0.0), (centre + half if successes < trials else 1.0)


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its interval by Student's t. One value has an infinite margin."""
    freedom = len(values) - 1
    if freedom < 1:
        return fmean(values), math.inf
    # Beyond the table, the first terms of t's series in 1 / freedom are good to 1%.
    series = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    t = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}.get(freedom, series)
    return fmean(values), t * stdev(values) / math.sqrt(len(values))
