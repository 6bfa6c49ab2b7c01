"""Bombers raid a factory instead of fighting (AA-SBR-1, AA-SBR-2)."""

from collections.abc import Sequence

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.position import grouped, ids_of, where
from efsdesk.engine.show.battles import Volley
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import record
from efsdesk.rules.area.movement import aircraft
from efsdesk.rules.area.situation import Play, Situation, pay


def refusal(now: Situation, pieces: Sequence[Piece], end: Space) -> Refusal | None:
    if not now.attacking or not all(now.has(piece, "raid") for piece in pieces):
        return refuse("Only bombers raid, and in combat movement", "AA-SBR-1")
    if not now.of_kind(now.enemies(end), "factory"):
        return refuse(f"There is no enemy factory in {now.name(end)}", "AA-SBR-1")
    return None


def launch(play: Play) -> list[Step[Situation]]:
    """Begin the record of every raid. Returns the steps that carry them out."""
    now, found = play.now, list[Step[Situation]]()
    bombers = [piece for piece in now.forces if terms.RAIDING in piece.marks]
    for space, planes in grouped(bombers, where).items():
        record.begin(play, space, planes, now.of_kind(now.enemies(space), "gun", "factory"), raid=True)
        found += (*aircraft.opening_flak(now, space, ids_of(planes)), Raid(space=space, pieces=ids_of(planes)))
    return found


class Raid(Step[Situation], frozen=True, kw_only=True, tag="raid"):
    space: Space
    pieces: tuple[str, ...]

    def run(self, play: Play) -> None:
        now = play.now
        bombers, factories = now.on_map(self.pieces), now.of_kind(now.enemies(self.space), "factory")
        if bombers and factories:
            rolls, victim = [play.roll(6, "raid", self.space) for _ in bombers], now.nation(factories[0])
            text = f"The raid on {now.name(self.space)} rolls {', '.join(map(str, rolls))}: "
            result = f"{victim.title} pays {min(sum(rolls), now.cash(victim))} IPC"
            play.log(text + result, "AA-SBR-1", "AA-SBR-2", space=self.space, kind="roll")
            pay(play, victim, -sum(rolls))
            record.rolled(play, self.space, Volley(True, now.listed(bombers), 0, tuple(rolls)))
            record.end(play, self.space, result)
        else:
            record.end(play, self.space, "The raid does no damage")
