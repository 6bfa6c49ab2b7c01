"""Work for Europa's engineers: ports, railways and forts."""

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach, sent, taken, with_actions
from efsdesk.opponent.europa.survey import EuropaSurvey
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.survey import has_room
from efsdesk.rules.europa import railways
from efsdesk.rules.europa.engineers import crews, ports, regauging
from efsdesk.rules.europa.engineers.construction import BeginWork
from efsdesk.rules.europa.engineers.labor import Labor
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.hexwar.terrain import Quality


def begin_work(survey: EuropaSurvey, now: Situation, piece: Piece) -> Advice | None:
    """In the initial phase."""
    space = where(piece)
    wishes = {"rebuild": "it will give supply and victory points"}
    if not survey.presses and (space in survey.kept or survey.away(space) <= 3):
        wishes["fort"] = "the enemy is coming this way"
    for offer, work in reversed(with_actions(now.scenario.rules.offers(now, [piece.id]), BeginWork)):
        if work.task in wishes:
            return taken(offer, wishes[work.task])
    return None


def mend(now: Situation, piece: Piece) -> Advice | None:
    """Pay MPs toward whatever is broken in the piece's hex."""
    for offer, work in with_actions(now.scenario.rules.offers(now, [piece.id]), Labor):
        if work.task.startswith("repair.") and work.pieces[0] == piece.id:
            return taken(offer, "it is needed in working order")
    return None


def go_to_work(survey: EuropaSurvey, now: Situation, piece: Piece) -> Advice | None:
    """Regauge toward the front, or march to the nearest port or track that needs it."""
    if crews.is_railroad_engineer(now, piece):
        lit = {space: target for space, target in reach(now, [piece], "regauge").items() if survey.away(space) > 1}
        gains = {
            space: sum(regauging.foreign(now, piece.side, step) for step in target.path)
            for space, target in lit.items()
        }
        space = max(lit, key=lambda end: (3 * gains[end] - survey.to_goal[end] / 2, end), default=None)
        if space is not None and gains[space]:
            return Advice(lit[space].action, f"Regauge the line to {now.board.title(space)}, toward the front")
    jobs = _jobs(now, piece)
    if not jobs or piece.space in jobs:
        return None
    way = survey.way_to(dict.fromkeys(jobs, 0), piece.side, FAR)
    lit = {**reach(now, [piece], "administrative"), **reach(now, [piece])}
    safe = [space for space in lit if space not in now.held(survey.enemy) and has_room(now, space, [piece])]
    space = min(safe, key=lambda end: (way[end] + (6 if survey.away(end) <= 1 else 0), end), default=None)
    if space is None or way[space] >= way[where(piece)]:
        return None
    return sent(now, piece, lit, space, "toward its next job")


def has_job_here(now: Situation, piece: Piece) -> bool:
    if crews.task_of(piece):
        return True
    return not crews.is_railroad_engineer(now, piece) and piece.space in _jobs(now, piece)


def _jobs(now: Situation, piece: Piece) -> list[Space]:
    if crews.is_railroad_engineer(now, piece):
        owned = (space for space in railways.track_hexes(now) if now.owner(space) == piece.side)
        return sorted(space for space in owned if regauging.foreign(now, piece.side, space))
    rebuilder = now.profile(piece).kind.startswith("port-")
    harbours = sorted(space for space in now.terrain.hexes(Quality.PORT) if now.owner(space) == piece.side)
    if not crews.is_construction_unit(now, piece) or now.profile(piece).combat_engineer:
        return []
    return [space for space in harbours if (rebuilder if ports.destroyed(now, space) else ports.hits(now, space))]
