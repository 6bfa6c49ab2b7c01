"""Who may work, and what work a unit has in hand (EU-ENG-1, EU-ENG-2, EU-CON-1, EU-CON-5, EUO-1, EUO-2).

Unfinished work is kept on the builders, as a mark that names it and a note of how far it has come.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.rules.europa import terms
from efsdesk.rules.europa.situation import Play, Situation

TASK, PROGRESS, BEGAN = "work.task.", "work.progress", "work.began"
PARTNER = "work.with."
"""Followed by the id of the unit that has the same MPs to its credit, because they paid together."""
CONSTRUCTION = "Construction"
"""The heading of its offers."""
NOT_OWNED = "The hex is not friendly-owned"
THIRD_BUILDER = refuse("A third builder adds nothing", "EU-CON-6")
_BUILDERS = ("construction-engineer", "port-construction-engineer", "combat-engineer")


class Work(Struct, frozen=True):
    """How unfinished work is shown: the marker's words, and its badge."""

    marker: str
    badge: str


_WORKS = {
    "fort": Work("Fort under construction", "F"),
    "airfield": Work("Airbase under construction", "Air"),
    "temporary-airfield": Work("Airbase under construction", "Air"),
    "upgrade": Work("Track being upgraded", "Up"),
    "road-upgrade": Work("Track being laid", "Up"),
    "rebuild": Work("Port being rebuilt", "Pt"),
    "regauge": Work("Regauging under way", "Rg"),
    "repair": Work("Repair under way", "Rep"),
    "damage": Work("Demolition under way", "Dem"),
}


def work_called(task: str) -> Work:
    return _WORKS.get(task.partition(".")[0], Work("Work under way", "W"))


def is_construction_unit(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).kind in _BUILDERS or pressed_into_work(now, piece)


def pressed_into_work(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).punitive and now.option("punitive-engineers")


def is_railroad_engineer(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).kind == "railroad-engineer"


def is_engineer(now: Situation, piece: Piece) -> bool:
    """Whether a player would expect it to have tasks, so that its menu says why it has none."""
    return now.profile(piece).kind.endswith("engineer") or now.profile(piece).punitive


def not_a_builder(now: Situation, piece: Piece) -> Refusal | None:
    profile = now.profile(piece)
    if is_construction_unit(now, piece):
        return None
    if profile.punitive:
        return refuse("Punitive units build only under the option", "EUO-1")
    if is_railroad_engineer(now, piece):
        return refuse("Railroad engineers work only on railways", "EU-ENG-2")
    if profile.kind == "assault-engineer":
        return refuse("Assault engineers neither build nor repair", "EU-ENG-1")
    return refuse("Only a construction unit can", "EU-ENG-1")


def unfit_crew(crew: Sequence[Piece], obstacle: Callable[[Piece], Refusal | None]) -> Refusal | None:
    third = THIRD_BUILDER if len(crew) > 2 else None
    return first_of(map(obstacle, crew)) or third


def is_quick(now: Situation, crew: Iterable[Piece]) -> bool:
    """EU-CON-6, EUO-2."""
    return sum(2 if pressed_into_work(now, piece) and now.option("punitive-double") else 1 for piece in crew) >= 2


def crew_rules(now: Situation, crew: Iterable[Piece], quick: bool) -> tuple[str, ...]:
    punitive = any(pressed_into_work(now, piece) for piece in crew)
    applies = {"EU-CON-6": quick, "EUO-1": punitive, "EUO-2": quick and punitive and now.option("punitive-double")}
    return tuple(rule for rule in applies if applies[rule])


def task_of(piece: Piece) -> str:
    return next((mark.removeprefix(TASK) for mark in piece.marks if mark.startswith(TASK)), "")


def at_work(now: Situation, side: str) -> list[Piece]:
    return _at_work(now, side).pieces


@per_piece
def _at_work(now: Situation, piece: Piece, side: str) -> bool:
    return piece.side == side and piece.space is not None and bool(task_of(piece))


def crew_of(now: Situation, space: Space, side: str, task: str) -> list[Piece]:
    return [piece for piece in now.troops(space, side) if task_of(piece) == task]


def busy(piece: Piece) -> Refusal | None:
    task = task_of(piece)
    return refuse(f"It has work in hand: {work_called(task).marker.lower()}", "EU-CON-1") if task else None


def take_up(play: Play, crew: Iterable[Piece], task: str, progress: int) -> None:
    for piece in crew:
        if not crew_of(play.now, where(piece), piece.side, task):
            play.mark([piece.id], BEGAN)
        play.put(play.piece(piece.id).marked(TASK + task).noted({PROGRESS: progress}))


def released(piece: Piece) -> Piece:
    partners = (mark for mark in piece.marks if mark.startswith(PARTNER))
    return piece.unmarked(TASK + task_of(piece), BEGAN, terms.SLOWED, *partners).noted({PROGRESS: None})


def would_lose_work(now: Situation, pieces: Iterable[Piece], doing: str) -> str:
    """A warning, if these pieces are all that is left of a crew."""
    ids = ids_of(pieces)
    for piece in now.on_map(ids):
        task = task_of(piece)
        if task and all(other.id in ids for other in crew_of(now, where(piece), piece.side, task)):
            return f"If {now.name(piece)} {doing}, its work is lost: {work_called(task).marker.lower()} (EU-CON-5)."
    return ""


def down_tools(play: Play, id: str) -> None:
    piece = play.piece(id)
    if not (task := task_of(piece)):
        return
    play.put(released(piece))
    if piece.space is not None and (others := crew_of(play.now, piece.space, piece.side, task)):
        play.mark([others[0].id], BEGAN)
    else:
        text = f"The work of {play.now.name(piece)} is lost: {work_called(task).marker.lower()}"
        play.log(text, "EU-CON-5", space=piece.space)


def check_airfield(play: Play, space: Space) -> None:
    """EU-CON-3: a temporary airfield lasts while a construction unit stays."""
    now = play.now
    if now.layer(terms.AIRFIELD).get(space) != terms.TEMPORARY:
        return
    if not any(is_construction_unit(now, piece) for piece in now.at(space)):
        play.paint(terms.AIRFIELD, {space: None})
        play.paint(terms.AIRBASE_HITS, {space: None})
        play.log(f"The temporary airfield in {now.board.title(space)} vanishes", "EU-CON-3", space=space)
