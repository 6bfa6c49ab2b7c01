"""Paying MPs for field work (EU-CON-6, EU-CON-7). Progress is the ticks paid so far."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.engineers import crews
from efsdesk.rules.europa.engineers.crews import PROGRESS
from efsdesk.rules.europa.engineers.field_work import DAMAGE, NO_BRIDGE_OPTION, REPAIR, FieldJob, field_jobs
from efsdesk.rules.europa.engineers.projects import PROJECTS
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import mp
from efsdesk.rules.europa.turn.calendar import turn_name

_PAID = terms.PHASE + "paid"


def out_of_hours(now: Situation, piece: Piece, destructive: bool = False) -> Refusal | None:
    """Why a unit can pay no MPs toward work now."""
    exploiting = now.acting(piece.side, terms.EXPLOITATION)
    if exploiting and not (destructive and now.profile(piece).motorized):
        return refuse("That cannot be done in the exploitation phase", "EU-SEQ-4")
    if not exploiting and not now.acting(piece.side, terms.MOVEMENT):
        return refuse("It is paid for in MPs, in the side's own movement phase", "EU-SEQ-2")
    if terms.ADMINISTRATIVE in piece.marks:
        return refuse("It has moved administratively", "EU-MOV-5")
    if crews.task_of(piece) in PROJECTS:
        return crews.busy(piece)
    return None if now.left(piece) else refuse("It has no MPs left", "EU-MOV-1")


def _obstacle(now: Situation, job: FieldJob, piece: Piece) -> Refusal | None:
    return job.unfit(now, piece) or job.closed or out_of_hours(now, piece, job.group == DAMAGE)


class _Bill(Struct, frozen=True):
    """`owed` by each of the crew to finish, of which each `pays` this much now. `progress` is the total after."""

    owed: int
    pays: int
    progress: int
    quick: bool


def _bill(now: Situation, job: FieldJob, crew: Sequence[Piece]) -> _Bill:
    paid = max(piece.notes.get(PROGRESS, 0) if crews.task_of(piece) == job.task else 0 for piece in crew)
    quick = job.group != DAMAGE and crews.is_quick(now, crew)
    rate = 2 if quick else 1
    owed = ceil(max(0, job.cost - paid) / rate)
    pays = min(owed, *map(now.left, crew))
    return _Bill(owed, pays, paid + pays * rate, quick)


def _each(ticks: int, crew: Sequence[Piece]) -> str:
    return f"{mp(ticks)} MP each" if len(crew) > 1 else f"{mp(ticks)} MP"


def _offer(now: Situation, job: FieldJob, crew: Sequence[Piece]) -> Offer:
    action = Labor(ids_of(crew), job.task)
    if refusal := _obstacle(now, job, crew[0]):
        return Offer(job.verb, action, refusal=refusal, group=job.group)
    bill = _bill(now, job, crew)
    verb = f"{job.verb} quickly, with {now.name(crew[1])}" if len(crew) > 1 else job.verb
    label, detail = f"{verb}: {_each(bill.owed, crew)}", ""
    if bill.pays < bill.owed:
        turns = ceil((bill.owed - bill.pays) / min(map(now.allowance, crew)))
        label += f", ready {turn_name(now, now.state.turn + turns)}"
        detail = f"{mp(bill.pays)} MP now, and the rest in the next movement phases if it stays (EU-CON-7)"
    other_work = [piece for piece in crew if crews.task_of(piece) != job.task]
    warning = crews.would_lose_work(now, other_work, "turns to this")
    return Offer(label, action, warning=warning, detail=detail, group=job.group)


def offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    """For each job, the offers of the best placed of these pieces."""
    space, side = where(pieces[0]), pieces[0].side
    engineers = any(crews.is_engineer(now, piece) for piece in pieces)
    found = field_jobs(now, side, space).values()
    for job in found:
        piece = min(pieces, key=lambda p: (bool(job.unfit(now, p)), bool(_obstacle(now, job, p))))
        hopeless = job.unfit(now, piece) and (job.closed or not engineers)
        if hopeless or job.closed == NO_BRIDGE_OPTION:
            continue
        offer = _offer(now, job, [piece])
        yield replace(offer, detail=f"By {now.name(piece)}. {offer.detail}".strip()) if pieces[1:] else offer
        if job.group != DAMAGE and not _obstacle(now, job, piece) and not crews.is_quick(now, [piece]):
            for other in now.troops(space, side):
                if other.id != piece.id and not _obstacle(now, job, other):
                    yield _offer(now, job, [piece, other])
    if engineers and not any(job.group == REPAIR for job in found):
        yield Offer("Repair", refusal=refuse("Nothing here is damaged", "EU-DMG-1"), group=crews.CONSTRUCTION)


def unpaid(now: Situation, side: str) -> list[Piece]:
    """Units whose part-paid work is lost unless they go on with it in this movement phase."""
    working = (piece for piece in crews.at_work(now, side) if crews.task_of(piece) not in PROJECTS)
    return [piece for piece in working if _PAID not in piece.marks]


class Labor(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    task: str

    def perform(self, play: Play) -> None:
        now, crew = play.now, play.now.on_map(self.pieces)
        space, side = where(crew[0]), crew[0].side
        job = field_jobs(now, side, space)[self.task]
        bill = _bill(now, job, crew)
        at_work = crews.crew_of(now, space, side, job.task)
        for other in at_work:
            # What it paid toward the job goes on with its partner, and must not count again.
            if other not in crew and any(crews.PARTNER + piece.id in other.marks for piece in crew if piece in at_work):
                crews.down_tools(play, other.id)
        for piece in crew:
            if crews.task_of(piece) != job.task:
                crews.down_tools(play, piece.id)
            spent = piece.notes.get(terms.SPENT, 0) + bill.pays
            play.put(play.piece(piece.id).marked(_PAID).noted({terms.SPENT: spent}))
        rules = job.rules if job.group == DAMAGE else job.rules + crews.crew_rules(now, crew, bill.quick)
        verb = job.verb.removesuffix(" this hex")
        text = f"{verb} in {now.board.title(space)}: {now.names(crew)}, {_each(bill.pays, crew)}"
        if bill.pays < bill.owed:
            crews.take_up(play, crew, job.task, bill.progress)
            for piece, partner in permutations(crew, 2):
                play.mark([piece.id], crews.PARTNER + partner.id)
            play.log(f"{text}, with {mp(bill.owed - bill.pays)} still to pay", *rules, "EU-CON-7", space=space)
        else:
            play.put(*(crews.released(play.piece(piece.id)) for piece in crew))
            job.complete(play)
            _dismiss_the_needless(play, side, space)
            play.log(text, *rules, space=space)

    def why_not(self, now: Situation) -> Refusal | None:
        """Why a crew that is not on offer is not."""
        crew = now.on_map(self.pieces)
        job = field_jobs(now, crew[0].side, where(crew[0])).get(self.task) if crew else None
        return crews.unfit_crew(crew, partial(_obstacle, now, job)) if job else None


def _dismiss_the_needless(play: Play, side: str, space: Space) -> None:
    """Those who had paid part of a job that is now done."""
    wanted = {"", *PROJECTS, *(task for task, job in field_jobs(play.now, side, space).items() if not job.closed)}
    play.put(*(crews.released(piece) for piece in play.now.troops(space, side) if crews.task_of(piece) not in wanted))
