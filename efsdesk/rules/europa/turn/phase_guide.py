"""What a side has to think about in each phase: the words of the bar, the units that can act, and reminders."""

from collections.abc import Iterator

from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Prompt, Reminder
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.rules.europa import resources, stacking
from efsdesk.rules.europa.available_actions import placeable
from efsdesk.rules.europa.engineers import construction, crews, labor
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.movement import freight
from efsdesk.rules.europa.movement.allowance import immobile
from efsdesk.rules.europa.situation import Situation
from efsdesk.rules.europa.terms import COMBAT, EXPLOITATION, INITIAL, MOVEMENT
from efsdesk.rules.hexwar.combat.attacks import targets
from efsdesk.rules.hexwar.turn.sequence import Stage

_TEXTS = {
    INITIAL: "Right-click an engineer to begin construction, or end the phase.",
    MOVEMENT: "Drag units to move them. Right-click for rail, regauging, repair and damage.",
    COMBAT: "Click a ringed enemy hex to attack it, or end the phase.",
    EXPLOITATION: "Drag c/m units to move them again. They may overrun, but not attack.",
}


def prompt(now: Situation, stage: Stage) -> Prompt:
    side = stage.side
    placing = "Drag reinforcements from the panel to the map. " if placeable(now, side) else ""
    return Prompt(
        side,
        stage.title,
        placing + _TEXTS[now.phase],
        offers=(*resources.investment_offers(now, side), *freight.offers(now, side)),
        targets=targets(now, side) if now.phase == COMBAT else None,
        reminders=tuple(_reminders(now, side)),
        waiting=ids_of(_waiting(now, side)),
    )


def idle(now: Situation, stage: Stage) -> bool:
    side = stage.side
    if now.phase == COMBAT:
        return not targets(now, side).lit
    can_move = now.phase == MOVEMENT and any(now.left(piece) for piece in now.placed(side))
    offers = (*resources.investment_offers(now, side), *freight.offers(now, side))
    return not (can_move or _waiting(now, side) or any(offer.refusal is None for offer in offers))


def warning(now: Situation, stage: Stage) -> str:
    """What ending the phase would cost."""
    if crowds := stacking.crowded(now, stage.side):
        return f"{now.board.title(crowds[0])} is overstacked. Ending the phase eliminates the excess (EU-STK-2)."
    if now.phase == MOVEMENT and (lapsing := labor.unpaid(now, stage.side)):
        return f"{now.name(lapsing[0])} has not gone on with its work, which will be lost (EU-CON-7)."
    return ""


def _waiting(now: Situation, side: str) -> list[Piece]:
    arriving = placeable(now, side)
    if now.phase == INITIAL:
        return [*arriving, *_free_builders(now, side)]
    return [*arriving, *_able(now, side).pieces]


@per_piece
def _able(now: Situation, piece: Piece, side: str) -> bool:
    free = piece.side == side and piece.space is not None and crews.task_of(piece) not in PROJECTS
    return free and not immobile(now, piece)


@cached
def _free_builders(now: Situation, side: str) -> list[Piece]:
    def can_begin(piece: Piece) -> bool:
        return any(offer.refusal is None for offer in construction.offers(now, [piece]))

    return list(filter(can_begin, now.placed(side)))


def _reminders(now: Situation, side: str) -> Iterator[Reminder]:
    for space in stacking.overstacked(now, side):
        yield Reminder(f"{now.board.title(space)} is overstacked (EU-STK-1)", space, "bad")
    if waiting := placeable(now, side):
        yield Reminder(f"{counted(len(waiting), 'reinforcement')} to place")
    if now.phase == INITIAL:
        for piece in _free_builders(now, side):
            yield Reminder(f"{now.name(piece)} can begin work", piece.space, "plain")
    if now.phase == MOVEMENT:
        for piece in labor.unpaid(now, side):
            yield Reminder(f"{now.name(piece)} has part-paid work to go on with (EU-CON-7)", piece.space)
    if now.phase in (INITIAL, MOVEMENT):
        for task, crew in construction.jobs(now, side):
            what = f"{crews.work_called(task).marker} in {now.board.title(where(crew[0]))}"
            yield Reminder(f"{what}: {construction.forecast(now, task, crew)}", crew[0].space, "plain")
    if cut_off := _cut_off(now, side).pieces:
        verb = "is" if len(cut_off) == 1 else "are"
        yield Reminder(f"{counted(len(cut_off), 'unit')} {verb} out of supply (EU-SUP-5)", cut_off[0].space)


@per_piece
def _cut_off(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and now.unsupplied(piece) > 0
