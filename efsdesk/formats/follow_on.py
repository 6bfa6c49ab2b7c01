"""Judging a file of which only part could be read, without reporting what merely follows from the unread part."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from efsdesk.engine.scenario import Place, Problem
from efsdesk.formats.errors import errors_among

_SUPPLY_WARNINGS = frozenset({"hex", "enters", "supply", "converted-rail"})
# For a key that could not be read, the keys that may look wrong only because of that.
_AT_THE_TOP = {
    "turns": {"arrives", "withdraws", "release", "turn"},
    "victory": {"victory", "round"},
    "supply": _SUPPLY_WARNINGS,
    "start": _SUPPLY_WARNINGS | {"withdraws", "task", "resources"},
    "units": {"under-construction", "asp"},
    "map": _SUPPLY_WARNINGS | {"facing", "near", "task", "start", "victory", "canals"},
    "options": {"options", "type"},
    "powers": {"power", "powers", "area"},
    "types": {"type", "buys"},
    "zones": {"zone", "zones"},
    "weather-zones": {"zone"},
    "cups": {"back", "values"},
    "charts": {"model"},
}
_IN_A_RECORD = {
    "hex": {"enters", "facing", "task", "near"},
    "area": {"facing"},
    "traits": {"release", "home", "hex"},
    "near": {"within", "enters"},
    "task": {"progress"},
    "values": {"model", "losses"},
    "back": {"losses"},
    "reduced": {"losses"},
    "steps": {"losses"},
}


def beside(judged: Iterable[Problem], read: Sequence[Problem], dropped: Sequence[Place]) -> Iterator[Problem]:
    """The `judged` problems that stand on their own, at their places in the file. `read` are the reader's.

    `dropped` are the items that it left out of their lists, in order, each of which moved the later ones up.
    """
    faults = [problem.place for problem in errors_among(read) if problem.place]
    doubtful = {key for place in faults for key in _AT_THE_TOP.get(str(place[0]), ())}
    spoiled = {place[:3] for place in faults}
    spoiled |= {(*place[:2], key) for place in faults if place[2:] for key in _IN_A_RECORD.get(str(place[2]), ())}
    gaps: dict[Place, list[int]] = {}
    for place in dropped:
        gaps.setdefault(place[:-1], []).append(int(place[-1]))
    for problem in judged:
        place = _as_written(problem.place, gaps)
        # Where a unit stands is certain, whatever else is unread.
        misplaced = problem.severity == "error" and place[-1:] in (("hex",), ("area",))
        if misplaced or not (doubtful.intersection(place) or place[:3] in spoiled):
            yield dataclasses.replace(problem, place=place)


def _as_written(place: Place, gaps: dict[Place, list[int]]) -> Place:
    written: Place = ()
    for part in place:
        if isinstance(part, int):
            for gap in gaps.get(written, ()):
                if gap <= part:
                    part += 1
        written = (*written, part)
    return written
