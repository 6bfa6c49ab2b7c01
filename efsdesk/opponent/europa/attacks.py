"""Which Europa attacks are worth making, and gathering for them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Worksheet
from efsdesk.opponent.europa.survey import EuropaSurvey
from efsdesk.opponent.hex.easy import occupants
from efsdesk.opponent.hex.plan import AttackOrders
from efsdesk.rules.europa import stacking
from efsdesk.rules.europa.combat.odds import reckon
from efsdesk.rules.europa.situation import Situation

WORTH_IT = 0.5
# For each result: the share of the attackers lost, the share of the defenders lost, and whether the hex is won.
_RESULTS = {
    "AE": (1, 0, 0),
    "AH": (0.5, 0, 0),
    "AR": (0.03, 0, 0),
    "AS": (0, 0, 0),
    "DR": (0, 0.1, 1),
    "DH": (0, 0.6, 1),
    "DE": (0, 1, 1),
}
# Gathering stops at about these raw odds, so that one attack does not swallow the army.
_AMPLE = 7
_DETOUR = 0.03


def promise(survey: EuropaSurvey, now: Situation, sheet: Worksheet, attackers: Sequence[Piece], target: Space) -> float:
    """The expected gain, in strength points."""
    if sheet.refusal:
        return -1
    ours = sum(now.profile(piece).values.attack for piece in attackers)
    theirs = sum(now.profile(piece).values.defense for piece in now.troops(target, survey.enemy))
    ground = 1 + (2 + 6 * now.state.turn / now.setup.turns) * survey.wanted.get(target, 0)
    traded = min(ours, theirs)
    exchanges = {
        "EX": (traded / max(1, ours), traded / max(1, theirs), 1),
        "HX": (traded / 2 / max(1, ours), traded / max(1, theirs), 1),
    }
    outcomes = ((_RESULTS | exchanges)[face] for face in sheet.faces)
    return sum(killed * theirs - lost * ours + won * ground for lost, killed, won in outcomes) / len(sheet.faces)


def gather(
    survey: EuropaSurvey, now: Situation, target: Space, free: Mapping[str, set[Space]], orders: AttackOrders
) -> tuple[float, dict[str, Space]]:
    launches = [space for space in now.grid.neighbours(target) if not now.wet(space, target)]
    stacks = {space: occupants(now, space, survey.side, free, orders) for space in launches}
    defense = max(1, sum(now.profile(piece).values.defense for piece in now.troops(target, survey.enemy)))
    enough = defense * _AMPLE * (1 + survey.shelter(target) / 3)
    moves: dict[str, Space] = {}
    for piece in sorted((now.pieces[id] for id in free), key=lambda piece: -now.profile(piece).values.attack):
        open_ = [space for space in stacks if space in free[piece.id]]
        roomy = [s for s in open_ if all(stacking.fits(now, at, [*stacks[s], piece]) for at in (s, target))]
        gathered = sum(now.profile(now.pieces[id]).values.attack for id in moves)
        if roomy and (gathered < enough or now.profile(piece).combat_engineer):
            space = max(roomy, key=lambda s: (not now.river(s, target), len(stacks[s]) < 2, s == piece.space, s))
            moves[piece.id] = space
            stacks[space].append(piece)
    if not moves:
        return 0, moves
    force = [replace(now.pieces[id], space=space) for id, space in moves.items()]
    gain = promise(survey, now, reckon(now, survey.side, force, target).sheet, force, target)
    return gain - sum(_detour(survey, now, now.pieces[id], space, target) for id, space in moves.items()), moves


def _detour(survey: EuropaSurvey, now: Situation, piece: Piece, launch: Space, target: Space) -> float:
    """The price of a turn spent on a straggler by a unit that could have been marching on its objective."""
    if not survey.presses or target in survey.wanted:
        return 0
    values = now.profile(piece).values
    backwards = survey.to_goal[launch] - survey.to_goal[where(piece)] + values.move
    return _DETOUR * max(0, backwards) * values.attack
