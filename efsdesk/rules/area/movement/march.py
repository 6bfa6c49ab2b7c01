"""Carrying out a move, a border at a time, so that mines and guns can stop it on the way."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import PhaseAction, Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle.capture import capture
from efsdesk.rules.area.forces import advance, ashore, riders
from efsdesk.rules.area.mines import Sweep
from efsdesk.rules.area.movement import legality, transports
from efsdesk.rules.area.movement.aircraft import Flak, overflown_guns
from efsdesk.rules.area.movement.ships import is_landing_zone
from efsdesk.rules.area.situation import Play, Situation, pay

Path = tuple[Space, ...]


class Move(PhaseAction[Situation], frozen=True):
    """Along a `path` that begins where the pieces stand."""

    pieces: tuple[str, ...]
    path: Path
    raid: bool = False

    def perform(self, play: Play) -> None:
        now, path = play.now, self.path
        pieces = legality.party(now, now.on_map(self.pieces), path)
        ground, end = now.of_kind(pieces, *legality.GROUND), path[-1]
        log_move(play, "sends on a raid" if self.raid else "moves", pieces, path)
        if now.attacking:
            play.mark(ids_of(pieces), terms.ENGAGED)
        if self.raid:
            play.mark(ids_of(pieces), terms.RAIDING)
        over_sea = bool(ground) and any(map(now.is_sea, path[:-1]))
        if ground and now.is_sea(path[0]):
            transports.order_landing(play, play.now.on_map(ids_of(ground)), end)
            if now.is_defended(path[0]):
                play.log(f"They land once {now.name(path[0])} is cleared", "AA-AMP-1", space=path[0])
                pieces, ground = [piece for piece in pieces if piece not in ground], []
        steps: list[Step[Situation]] = []
        for a, b in pairwise(path):
            if ground and not over_sea:
                steps += [Sweep(pieces=ids_of(ground)), Seize(space=a, pieces=ids_of(ground))]
            steps.append(Cross(pieces=ids_of(pieces), start=a, end=b))
            if b in overflown_guns(now, path):
                steps.append(Flak(space=b, pieces=ids_of(pieces), clause="AA-AAG-2"))
        if ground:
            steps.append(Arrive(space=end, pieces=ids_of(ground)))
        play.then(*steps)


def log_move(play: Play, verb: str, pieces: Sequence[Piece], path: Sequence[Space]) -> None:
    now = play.now
    start, *between, end = map(now.name, path)
    via = f" by way of {', '.join(between)}" if between else ""
    play.log(f"{now.power.title} {verb} {now.listed(pieces)} from {start} to {end}{via}", space=path[-1])


class Cross(Step[Situation], frozen=True, kw_only=True, tag="cross"):
    pieces: tuple[str, ...]
    start: Space
    end: Space

    def run(self, play: Play) -> None:
        now = play.now
        pieces = [piece for piece in now.on_map(self.pieces) if piece.space == self.start]
        landing = now.of_kind(pieces, *legality.GROUND) if now.is_sea(self.start) else []
        transports.go_ashore(play, landing, self.end)
        advance(play, [ashore(piece) for piece in pieces if piece not in landing], self.end)


class Arrive(Step[Situation], frozen=True, kw_only=True, tag="arrive"):
    """Land units end a move. In enemy territory the mines wait for the battle."""

    space: Space
    pieces: tuple[str, ...]

    def run(self, play: Play) -> None:
        now, space = play.now, self.space
        arrived = [piece for piece in now.on_map(self.pieces) if piece.space == space]
        if now.is_sea(space):
            play.then(Sweep(pieces=ids_of(arrived)), transports.Board(pieces=ids_of(arrived)))
        elif now.is_neutral(space) and arrived:
            fee = now.options.neutral_fee
            play.log(f"{now.power.title} pays {fee} IPC to enter neutral {now.name(space)}", "AA-MOV-6", space=space)
            pay(play, now.power, -fee)
            play.mark(ids_of(arrived), terms.HALTED)
            play.then(Sweep(pieces=ids_of(arrived)), Seize(space=space, pieces=ids_of(arrived)))
        elif not now.is_hostile(space):
            play.then(Sweep(pieces=ids_of(arrived)))


class Seize(Step[Situation], frozen=True, kw_only=True, tag="seize"):
    """An undefended territory falls to those of these troops that have entered it alive."""

    space: Space
    pieces: tuple[str, ...]

    def run(self, play: Play) -> None:
        now = play.now
        entered = any(p.space == self.space and p.trail for p in now.of_kind(now.on_map(self.pieces), "land"))
        if entered and now.is_hostile(self.space) and not now.is_defended(self.space):
            capture(play, self.space)
            # Others may be waiting there to roll their mines in a battle that will now not be fought.
            play.then(Sweep(pieces=ids_of(now.own(self.space))))


def idle_sailings(now: Situation) -> list[Piece]:
    """Ships that sailed and troops that boarded in combat movement, and that are in no battle or landing."""

    def idle(piece: Piece) -> bool:
        zone = where(piece)
        if not (piece.trail and now.is_sea(zone)) or now.is_defended(zone):
            return False
        if now.kind(piece) == "sea":
            return not is_landing_zone(now, zone)
        ship = now.vessel(piece)
        return terms.BOARDED in piece.marks and not (ship and terms.BEACH in ship.notes)

    return list(filter(idle, now.forces))


def call_back(play: Play, pieces: Sequence[Piece]) -> None:
    """Their moves were no combat moves after all. They are free to move in non-combat movement."""
    if not pieces:
        return
    now = play.now
    play.log(f"Called back, since no battle or landing follows: {now.listed(pieces)}", "AA-MOV-3")
    for ship in now.of_kind(pieces, "sea"):
        play.put(*(replace(rider, space=ship.trail[0]) for rider in riders(now, [ship])))
    play.put(*(Piece(piece.id, piece.side, piece.trail[0]) for piece in pieces))
