"""How good a hex is for a unit, at the easy level and for a specialist."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of, supposing
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.easy import Merits, RatedHex, rated
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS
from efsdesk.rules.hexwar.terrain import Quality

_CUT_CHECKS = 3
_EXPOSURE = {0: 14, 1: 14, 2: 5}
"""Of a gun, an HQ or a supply unit, by its distance from the enemy."""


def best_hex(
    survey: EfsSurvey, now: Situation, piece: Piece, spaces: Iterable[Space], targets: Iterable[Space] = ()
) -> RatedHex | None:
    """`targets` are the enemy hexes that this side means to attack."""
    hexes = rated(now, piece, spaces, _rater(survey, now, piece, frozenset(targets)))
    if now.profile(piece).zoc:
        on_his_routes = [each for each in hexes if each.space in survey.lifelines]
        on_his_routes.sort(key=lambda each: -each.worth - survey.lifelines[each.space])
        for worth, space, _ in on_his_routes[:_CUT_CHECKS]:
            if trapped := _trapped(survey, now, piece, space):
                gain = min(30, 6 + 2 * trapped) if survey.presses else trapped
                hexes.append(RatedHex(worth + gain, space, "to cut the enemy's supply"))
    return max(hexes, default=None)


def _rater(
    survey: EfsSurvey, now: Situation, piece: Piece, targets: frozenset[Space]
) -> Callable[[Space, list[Piece]], Merits]:
    profile, supply = now.profile(piece), trace(now, piece.side)
    rear = profile.supply or profile.hq or profile.artillery
    own, covered = defense_of(now, piece), set() if rear else _covered_by_others(now, piece)

    def rate(space: Space, others: list[Piece]) -> Merits:
        beside = sum(defense_of(now, other) for other in others)
        merits = {"danger": -survey.danger(space, own + beside) * (3 if rear else 1)}
        if profile.needs_supply and not supply.would_reach(space) and (survey.presses or space not in survey.places):
            merits["no supply"] = -22 if now.state.turn < now.setup.turns else -4
        if rear:
            return merits | _in_the_rear(survey, now, piece, space, targets)
        if space in survey.breaks and not others:
            merits["to reopen a supply route"] = 10 + 2 * survey.breaks[space]
        if space in survey.wanted and not others and (piece.side != AXIS or supply.would_reach(space)):
            merits["to take a victory hex"] = 10 + 8 * survey.wanted[space]
        merits["to hold a victory hex"] = survey.garrison(space, own, beside)
        lined = any(now.line_against(piece.side, near, space) for near in now.grid.neighbours(space))
        needs_a_sapper = lined or space in now.works(survey.enemy)
        if needs_a_sapper and profile.sapper and not any(now.profile(other).sapper for other in others):
            merits["to destroy a fortification"] = 9 - merits.get("no supply", 0) if lined else 9
        if survey.presses:
            return merits | survey.pressing(space) | {"crowd": -0.5 * len(others)}
        gaps = sum(near not in covered and not now.at_sea(near) for near in now.grid.within(space, int(profile.zoc)))
        return merits | survey.holding(space, gaps)

    return rate


def _in_the_rear(survey: EfsSurvey, now: Situation, piece: Piece, space: Space, targets: frozenset[Space]) -> Merits:
    profile, away = now.profile(piece), survey.away(space)
    fighters = _front_line(now, survey)
    guarded = any(now.profile(other).zoc for other in now.troops(space, piece.side))
    merits = {"exposure": -_EXPOSURE.get(away, 0) * (0.3 if guarded else 1)}
    merits["direction"] = -0.3 * survey.to_goal[space] if survey.presses else 0
    nearest = min((now.grid.distance(space, front) for front in fighters), default=0)
    if profile.artillery:
        ranges = [now.grid.distance(space, target) for target in targets or _hard_targets(survey, now, piece)]
        aimed = 14 if min(ranges, default=FAR) <= profile.range else 0
        return merits | {"to bring its guns into range": aimed + 0.01, "distance": -2.0 * max(0, away - profile.range)}
    if profile.hq:
        under = sum(now.grid.distance(space, front) <= now.charts.command_range for front in fighters)
        reach = -under if terms.NON_OP in piece.marks else under
        return merits | {"to where its command does most good": 1.5 * reach + 0.01, "distance": -abs(away - 4)}
    supplied = trace(now, piece.side).would_reach(space)
    return merits | {"to bring up Attack Supply": 0.01, "distance": -2.5 * max(0, nearest - 2) - (0 if supplied else 6)}


def _hard_targets(survey: EfsSurvey, now: Situation, piece: Piece) -> list[Space]:
    """For siege guns, the fortified hexes; for others, whatever the front line touches."""
    enemies = sorted(now.held(survey.enemy))
    prized = now.works(survey.enemy).keys() | survey.wanted
    hard = [space for space in enemies if space in prized or Quality.CITY in now.terrain.at(space)]
    touched = [space for space in enemies if space in now.zoc(piece.side)]
    if now.profile(piece).flip and piece.side == AXIS:
        return hard or touched
    return touched or hard


@cached
def _front_line(now: Situation, survey: EfsSurvey) -> list[Space]:
    held = sorted({where(piece) for piece in now.placed(survey.side) if now.profile(piece).zoc})
    nearest = min(map(survey.away, held), default=0)
    return [space for space in held if survey.away(space) <= nearest + 1]


def _covered_by_others(now: Situation, piece: Piece) -> set[Space]:
    alone = piece.space is not None and sum(now.profile(p).zoc for p in now.troops(piece.space, piece.side)) <= 1
    gone = piece.space if alone else None
    controlled = {space for space, sources in now.zoc(piece.side).items() if sources != [gone]}
    return controlled | (now.held(piece.side) - {gone})


def _trapped(survey: EfsSurvey, now: Situation, piece: Piece, space: Space) -> float:
    """The worth of what the enemy has that would have a supply route without the piece, and none with it here."""
    if survey.away(space) > 6:
        return 0
    cut = _fed_without(now, survey, piece) - _fed(now, survey, piece, space)
    return sum(survey.enemy_needs[held] for held in cut)


@cached
def _fed_without(now: Situation, survey: EfsSurvey, piece: Piece) -> frozenset[Space]:
    return _fed(now, survey, piece, None)


def _fed(now: Situation, survey: EfsSurvey, piece: Piece, there: Space | None) -> frozenset[Space]:
    supply = trace(supposing(now, replace(piece, space=there)), survey.enemy)
    return frozenset(filter(supply.reaches, survey.enemy_needs))
