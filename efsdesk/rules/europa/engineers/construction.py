"""Beginning a project and seeing it through (EU-CON-2 to EU-CON-6, EUP-4, EUO-3). Progress is in half turns."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction
from efsdesk.rules.europa import resources, terms
from efsdesk.rules.europa.engineers import crews, ports
from efsdesk.rules.europa.engineers.crews import CONSTRUCTION, NOT_OWNED, PROGRESS, THIRD_BUILDER
from efsdesk.rules.europa.engineers.projects import PROJECTS, easy_ground
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.turn.calendar import turn_name

_AT_ONCE = "ready this turn"


def _remaining(now: Situation, task: str, crew: Sequence[Piece]) -> int:
    needed = 2 * now.charts.construction[task].turns[0 if easy_ground(now, where(crew[0])) else 1]
    return needed - max(piece.notes.get(PROGRESS, 0) for piece in crew)


def _quick(now: Situation, task: str, crew: Sequence[Piece]) -> bool:
    return crews.is_quick(now, crew) and not PROJECTS[task].steady


def _pace(now: Situation, task: str, crew: Sequence[Piece], slowed: bool) -> int:
    """Half turns of progress in a turn."""
    pace = 1 if slowed and not PROJECTS[task].steady else 2
    return 2 * pace if _quick(now, task, crew) else pace


def _half_a_turn(now: Situation, task: str, crew: Sequence[Piece]) -> bool:
    pace = _pace(now, task, crew, now.poor_weather(where(crew[0])))
    return _quick(now, task, crew) and 2 * _remaining(now, task, crew) <= pace


def forecast(now: Situation, task: str, crew: Sequence[Piece]) -> str:
    """When the work will be done, if the weather holds."""
    side = crew[0].side
    if now.state.phase == f"{side}-{terms.INITIAL}" and _half_a_turn(now, task, crew):
        return _AT_ONCE
    turns = ceil(max(1, _remaining(now, task, crew)) / _pace(now, task, crew, now.poor_weather(where(crew[0]))))
    if side not in (now.player, now.setup.first_player):
        turns -= 1  # Its half of this turn is still to come.
    return f"ready {turn_name(now, now.state.turn + turns)}"


def _obstacle(now: Situation, task: str, piece: Piece) -> Refusal | None:
    project, space = PROJECTS[task], where(piece)
    if refusal := project.unfit_builder(now, piece) or crews.busy(piece) or project.unfit_site(now, space):
        return refusal
    if not now.acting(piece.side, terms.INITIAL):
        return refuse("It is begun in the side's own initial phase", project.rules[0], "EU-SEQ-3")
    if now.owner(space) != piece.side:
        return refuse(NOT_OWNED, "EU-CON-3")
    return refuse("The builder is out of supply", *project.rules) if now.unsupplied(piece) else None


def _offers_of(now: Situation, task: str, piece: Piece, named: bool) -> Iterator[Offer]:
    """With `named`, the label says which unit would build."""
    project, space, side = PROJECTS[task], where(piece), piece.side
    at_work, price = crews.crew_of(now, space, side, task), now.charts.construction[task].points
    refusal, stocks = _obstacle(now, task, piece), None
    no_help = refuse("Quick construction does not apply to a port", "EUP-4") if project.steady else None
    if at_work and not refusal:
        full = THIRD_BUILDER if crews.is_quick(now, at_work) else None
        refusal = no_help or full
    elif not refusal and (stocks := resources.within_reach(now, side, space, price)) is None:
        refusal = refuse("No resource point is within reach of a supply line", "EU-RES-2", *project.rules)

    def offer(verb: str, crew: list[Piece], refusal: Refusal | None) -> Offer:
        action = BeginWork(ids_of(crew), task)
        if refusal:
            return Offer(verb, action, refusal=refusal, group=CONSTRUCTION)
        when = forecast(now, task, [*at_work, *crew])
        cost = "no further cost" if at_work else resources.points(price)
        detail = [f"Paid from {', '.join(map(now.board.title, stocks))}"] if stocks else []
        if when == _AT_ONCE:
            detail.append("Its builders keep half their MPs (EUO-3)")
        elif not project.steady:
            detail.append("The date assumes that the weather holds (EU-CON-4)")
        return Offer(f"{verb}: {cost}, {when}", action, detail=". ".join(detail), group=CONSTRUCTION)

    verb = project.verb
    if named and not refusal:
        verb += f" ({now.name(piece)})"
    if at_work and not refusal:
        verb += ", joining in"
    yield offer(verb, [piece], refusal)
    if not (refusal or at_work or _quick(now, task, [piece])):
        for other in now.troops(space, side):
            if other.id != piece.id and not _obstacle(now, task, other):
                yield offer(f"{project.verb} quickly, with {now.name(other)}", [piece, other], no_help)


def offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    """For each project, the offers of the best placed of these pieces. One that none of them could do is left out."""
    engineers = [piece for piece in pieces if crews.is_engineer(now, piece)]
    if not engineers:
        return
    for task, project in PROJECTS.items():
        piece = min(engineers, key=lambda p: (bool(project.unfit_builder(now, p)), bool(_obstacle(now, task, p))))
        expected = task == "fort" or (task == "rebuild" and ports.destroyed(now, where(piece)))
        able = [other for other in engineers if not project.unfit_builder(now, other)]
        if expected or able:
            yield from _offers_of(now, task, piece, named=len(able) > 1)


def jobs(now: Situation, side: str) -> list[tuple[str, list[Piece]]]:
    keys = dict.fromkeys((where(p), task) for p in crews.at_work(now, side) if (task := crews.task_of(p)) in PROJECTS)
    return [(task, crews.crew_of(now, space, side, task)) for space, task in keys]


def note_weather(play: Play, crew: Sequence[Piece]) -> None:
    """The turn's progress is counted in the next initial phase, by when the weather may have changed."""
    for piece in crew:
        if play.now.poor_weather(where(piece)):
            play.mark([piece.id], terms.SLOWED)
        else:
            play.unmark([piece.id], terms.SLOWED)


def advance(play: Play, side: str) -> None:
    """In the side's initial phase: count the last turn's work, and finish what is due."""
    now = play.now
    for task, crew in jobs(now, side):
        pace = _pace(now, task, crew, terms.SLOWED in crew[0].marks)
        if pace >= _remaining(now, task, crew):
            _finish(play, task, crew, "EU-CON-4")
        else:
            play.put(*(piece.noted({PROGRESS: piece.notes.get(PROGRESS, 0) + pace}) for piece in crew))
            note_weather(play, crew)


def finish_quick_work(play: Play, side: str) -> None:
    """As the side's movement phase begins."""
    now = play.now
    for task, crew in jobs(now, side):
        if _half_a_turn(now, task, crew):
            _finish(play, task, crew, "EU-CON-6", "EUO-3")
            for piece in crew:
                tired = play.piece(piece.id).marked(terms.HALF_MP)
                play.put(tired.noted({terms.SPENT: now.allowance(piece) // 2}))


def _finish(play: Play, task: str, crew: Sequence[Piece], *rules: str) -> None:
    project, space = PROJECTS[task], where(crew[0])
    play.put(*map(crews.released, crew))
    project.complete(play, space, crew[0].side)
    cited = ("EUP-3", "EUP-5") if project.steady else (project.rules[-1], *rules)
    play.log(f"{project.done} in {play.now.board.title(space)}", *cited, space=space)


class BeginWork(PhaseAction[Situation], frozen=True):
    pieces: tuple[str, ...]
    task: str

    def perform(self, play: Play) -> None:
        now, task, crew = play.now, self.task, play.now.on_map(self.pieces)
        space, side, project = where(crew[0]), crew[0].side, PROJECTS[task]
        at_work = crews.crew_of(now, space, side, task)
        if not at_work:
            resources.spend(play, resources.within_reach(now, side, space, now.charts.construction[task].points))
        crews.take_up(play, crew, task, at_work[0].notes.get(PROGRESS, 0) if at_work else 0)
        note_weather(play, crew)
        everyone = [*at_work, *crew]
        rules = (*project.rules, *crews.crew_rules(now, everyone, _quick(now, task, everyone)))
        what = f"{crews.work_called(task).marker} in {now.board.title(space)}"
        play.log(f"{what} by {now.names(everyone)}: {forecast(now, task, everyone)}", *rules, space=space)

    def why_not(self, now: Situation) -> Refusal | None:
        """Why a crew that is not on offer is not."""
        crew = now.on_map(self.pieces)
        if self.task not in PROJECTS or not crew:
            return None
        return crews.unfit_crew(crew, partial(_obstacle, now, self.task))
