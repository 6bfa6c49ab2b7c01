"""What a planner should play for: every condition, priced in victory points and laid on hexes."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.events.worth import Rewards, rewards
from efsdesk.engine.scoring import casualties
from efsdesk.engine.state import Piece
from efsdesk.engine.zones import spaces_of
from efsdesk.rules.hexwar.ownership import Objective
from efsdesk.rules.hexwar.position import HexPosition
from efsdesk.rules.hexwar.victory import exits
from efsdesk.rules.hexwar.victory.scoring import scoring_of
from efsdesk.rules.hexwar.victory.stakes import Ground, InSupply, ground_of, stakes_of
from efsdesk.rules.hexwar.victory_terms import Dated, ExitTerms, SuddenDeath, Worth

_MOST_HEXES = 6
"""Of a zone or an exit, so that a large one does not crowd out all else."""
_LEAST_FOR_A_WIN = 10
_SIGHT, _DEFENDED = 30, 3
_FARTHER = 0.75
"""What is left of an exit's share for each further hex to it."""


def objectives(now: HexPosition, side: str, traced: InSupply | None = None) -> list[Objective]:
    """As `side` should see them. A hex may come more than once."""
    scoring = scoring_of(now.scenario)
    in_supply, found = scoring.supply(now, traced), list[Objective]()
    for stake in stakes_of(now.scenario):
        whole = scoring.objective(now, stake, in_supply)
        parts = _spread(now, stake.ground, whole.points, side) if stake.ground.is_zone else [whole]
        found += [part._replace(until=_last_chance(stake.terms)) for part in parts]
    for terms in _sudden_deaths(now):
        parts = _spread(now, ground_of(now.scenario, terms.holds, terms.need), {terms.side: win(now)}, side)
        found += [part._replace(until=terms.until, decisive=terms.in_force(now.state.turn)) for part in parts]
    for way in now.setup.victory.exits:
        found += _of_exit(now, way, side)
    for prize in _rewards(now).prizes:
        parts = _spread(now, ground_of(now.scenario, prize.places, prize.need), {prize.side: prize.points}, side)
        found += [part._replace(until=prize.until) for part in parts]
    return found


def by_hex(found: Sequence[Objective]) -> dict[Space, float]:
    """What each hex is worth to the two sides together: what one scores, the other must deny."""
    worth: dict[Space, float] = {}
    for objective in found:
        if (points := sum(objective.points.values()) / max(1, len(objective.points))) > 0:
            worth[objective.hex] = worth.get(objective.hex, 0) + points
    return worth


def stakes(now: HexPosition, side: str) -> dict[Space, int]:
    """The same in whole points, for a player that makes no trials. What it is worth owes nothing to supply."""
    return {space: ceil(points) for space, points in by_hex(objectives(now, side, lambda side, space: True)).items()}


def losing(now: HexPosition, side: str) -> bool:
    """Whether it would fail to win if the game ended now."""
    scoring = scoring_of(now.scenario)
    needed = scoring.needed(now.scenario, side)
    return needed is None or scoring.lead(now, side) < needed


@cached
def win(now: HexPosition) -> int:
    """What winning at once is worth: more than all the ground."""
    scoring = scoring_of(now.scenario)
    ground = (max(scoring.worth(now, stake, side) for side in now.sides) for stake in stakes_of(now.scenario))
    return max(_LEAST_FOR_A_WIN, 2 * sum(ground))


def loss_points(now: HexPosition, piece: Piece) -> float:
    """What the enemy gains by destroying it."""
    victory, enemy, points = now.setup.victory, now.foe(piece.side), _rewards(now).loss_points.get(piece.id, 0)
    for loss in victory.losses:
        if loss.side == enemy and loss.in_force(now.state.turn) and loss.covers(now.unit(piece).type):
            points += loss.price(1, max(1, now.scenario.rules.steps(now, piece.id) - piece.losses)) / loss.every
    for terms in _sudden_deaths(now):
        if terms.side == enemy and piece.id in terms.units:
            points += win(now) / len(terms.units)
        if terms.side == enemy and terms.destroys:
            points += win(now) / max(1, terms.destroys - _units_lost(now, piece.side))
    return points


def exit_worth(now: HexPosition, way: ExitTerms, piece: Piece) -> float:
    """Its points, and its share in a sudden death or an event."""
    if not (is_to_come(now, way) and now.fights(piece) and way.covers(now.unit(piece).type)):
        return 0
    gone = len(casualties.exited(now, piece.side))
    missing = [terms.exits - gone for terms in _sudden_deaths(now) if terms.side == piece.side and terms.exits > gone]
    points = exits.price(now, way, piece) + _rewards(now).exits.get(piece.id, 0)
    return points + (win(now) / min(missing) if missing else 0)


def is_to_come(now: HexPosition, terms: Dated) -> bool:
    return max(now.state.turn, terms.turn) <= min(terms.until or now.setup.turns, now.setup.turns)


def _rewards(now: HexPosition) -> Rewards:
    return rewards(now, win(now)) if now.setup.events else Rewards([], {}, {})


@cached
def _units_lost(now: HexPosition, side: str) -> int:
    return casualties.units_lost(now, side)


def _sudden_deaths(now: HexPosition) -> list[SuddenDeath]:
    return [terms for terms in now.setup.victory.sudden_death if is_to_come(now, terms)]


def _last_chance(terms: Worth) -> int | None:
    """The last turn in which taking it scores, unless that is the last of the game."""
    if terms.points or (terms.each_turn and terms.until is None):
        return None
    return max((terms.until or 0) if terms.each_turn else 0, terms.turn + len(terms.capture) - 1)


def _spread(now: HexPosition, ground: Ground, points: Mapping[str, float], viewer: str) -> Iterator[Objective]:
    """Over the hexes that decide it. Each counts the more, the fewer of them must change hands."""
    side = max(points, key=lambda side: len(ground.owned(now, side)))
    owned = ground.owned(now, side)
    exposed, missing = _nearest(now, owned, now.foe(side)), ground.need - len(owned)
    if missing <= 0:
        shares = dict.fromkeys(exposed, min(1, 2 / (1 - missing + len(exposed))))
    else:
        # He needs only the nearest, but whoever would stop him must guard all that he might choose.
        others = sorted(set(ground.hexes) - set(owned))
        lacking = _nearest(now, others, side, _DEFENDED)[:missing] if viewer == side else _nearest(now, others, side)
        shares = dict.fromkeys(exposed[: _MOST_HEXES - len(lacking)], 1 / min(_MOST_HEXES, ground.need))
        shares |= dict.fromkeys(lacking, 2 / (min(missing, _MOST_HEXES) + max(1, len(lacking))))
    for space, share in shares.items():
        owner = now.owner(space)
        worths = {each: worth * share for each, worth in points.items()}
        yield Objective(space, worths, owner, owner if owner in points else None, missing=max(0, missing))


def _of_exit(now: HexPosition, way: ExitTerms, side: str) -> Iterator[Objective]:
    """The enemy must guard it. Its own side must clear it, but has no need to keep it."""
    total = sum(exit_worth(now, way, piece) for piece in now.placed(way.side))
    hexes = _nearest(now, spaces_of(now.scenario, way.at), way.side) if total else []
    # He will make for the nearest.
    away = _hexes_away(now, way.side) if len(hexes) > 1 else {}
    pulls = {space: _FARTHER ** away.get(space, _SIGHT) for space in hexes}
    for space, pull in pulls.items():
        if side != way.side or now.owner(space) != side:
            yield Objective(space, {way.side: total * pull / sum(pulls.values())}, now.owner(space), None, way.until)


def _nearest(now: HexPosition, hexes: Sequence[Space], side: str, toll: int = 0) -> list[Space]:
    """To the side's troops. One that the enemy stands in counts as `toll` hexes farther."""
    if len(hexes) <= 1:
        return list(hexes)
    away, held = _hexes_away(now, side), now.held(now.foe(side))
    distances = {space: away.get(space, _SIGHT) + (toll if space in held else 0) for space in hexes}
    return sorted(hexes, key=lambda space: (distances[space], space))[:_MOST_HEXES]


@cached
def _hexes_away(now: HexPosition, side: str) -> dict[Space, int]:
    return flood(sorted(now.held(side)), now.grid.neighbours, _SIGHT).costs
