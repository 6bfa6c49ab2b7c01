"""The record of each battle and raid, kept in the state until its power's next turn. No rule reads it."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import ids_of
from efsdesk.engine.show.battles import Volley
from efsdesk.engine.state import Piece
from efsdesk.rules.area import terms
from efsdesk.rules.area.situation import Play, Situation


class Record(Struct, frozen=True, omit_defaults=True):
    """Its fields are part of the save format.

    `rounds` begins with what is rolled before the first. The record with the highest `order` changed last.
    """

    space: Space
    power: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    raid: bool = False
    order: int = 0
    rounds: tuple[tuple[Volley, ...], ...] = ((),)
    lost: tuple[str, ...] = ()
    result: str = ""


@cached
def records(now: Situation) -> list[Record]:
    """The latest last. One that an edited save has spoiled is passed over."""
    found = []
    for track in now.state.tracks:
        if track.startswith(terms.RECORD):
            try:
                found.append(msgspec.json.decode(now.word(track), type=Record))
            except msgspec.DecodeError:
                continue
    sound = (each for each in found if each.power in now.facts.powers and now.board.holds(each.space))
    return sorted(sound, key=lambda record: record.order)


def casualties(now: Situation, record: Record) -> tuple[str, ...]:
    """With those that are hit and have yet to fire back."""
    if record.result:
        return record.lost
    pieces = (now.pieces[id] for id in (*record.attackers, *record.defenders) if id in now.pieces)
    return ids_of(piece for piece in pieces if piece.box == terms.LOST or terms.HIT in piece.marks)


def begin(play: Play, space: Space, attackers: Sequence[Piece], defenders: Sequence[Piece], raid: bool = False) -> None:
    _keep(play, Record(space, play.now.power.id, ids_of(attackers), ids_of(defenders), raid))


def next_round(play: Play, space: Space) -> None:
    if record := _under_way(play.now, space):
        _keep(play, replace(record, rounds=(*record.rounds, ())))


def rolled(play: Play, space: Space, volley: Volley) -> None:
    """Mines and guns also fire where there is no battle, and are then only in the log."""
    if volley.rolls and (record := _under_way(play.now, space)):
        *earlier, latest = record.rounds or ((),)
        _keep(play, replace(record, rounds=(*earlier, (*latest, volley))))


def end(play: Play, space: Space, result: str) -> None:
    if record := _under_way(play.now, space):
        _keep(play, replace(record, lost=casualties(play.now, record), result=result))


def forget(play: Play, power: str) -> None:
    play.forget(f"{terms.RECORD}{power}:")


def _under_way(now: Situation, space: Space) -> Record | None:
    own = (record for record in records(now) if record.power == now.power.id)
    return next((record for record in own if record.space == space and not record.result), None)


def _keep(play: Play, record: Record) -> None:
    order = 1 + max((each.order for each in records(play.now)), default=0)
    track = f"{terms.RECORD}{record.power}:{'raid' if record.raid else 'battle'}:{record.space}"
    play.set(track, msgspec.json.encode(replace(record, order=order)).decode())
