"""What comes just before and after a combat's die (CBT-2, RES-1). The resolution and the true chances both run it."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import ids_of
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.efs.announcements import Engaged, announce
from efsdesk.rules.efs.boxes import destroy
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import Combat, ForcedOrder, defenders_in
from efsdesk.rules.efs.combat.odds import Reckoning, reckon
from efsdesk.rules.efs.combat.results import Toll, meaning, tolls
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.terms import foe
from efsdesk.rules.hexwar.combat.desk import record


def engage(play: Play, combat: Combat) -> Reckoning | None:
    """Turn the defenders face up, and reckon the combat against those who are left, if any are."""
    announce(play, Engaged([piece.id for piece in combat.defenders(play.now)]))
    left = against_those_left(play.now, combat)
    return reckon(play.now, left) if left else None


def against_those_left(now: Situation, combat: Combat) -> Combat | None:
    defended = tuple(space for space in combat.hexes if space in now.held(foe(combat.side)))
    if not defended:
        return None
    # A blank may have left a gun with nobody to support (ART-6).
    combat = dataclasses.replace(combat, hexes=defended)
    return dataclasses.replace(combat, defending_guns=artillery.usable(now, combat.defending_guns, combat))


def inflict(play: Play, found: Reckoning, cell: str, hexes: tuple[Space, ...], advance: Step[Situation]) -> None:
    """RES-1: the result, and then the advance unless the attackers retreat."""
    combat = found.combat
    owed = for_attacker, for_defender = tolls(play.now, combat, found.cover, cell)
    rules = (*for_attacker.rules, *for_defender.rules)
    play.log(f"Result {cell}: {meaning(cell, *owed)}", "RES-1", *rules, space=hexes[0], kind="roll")
    record(play, hexes[0], found.sheet.odds, f"{cell}: {meaning(cell, *owed)}")
    if not for_attacker.retreat:
        play.then(advance)
    exact(play, combat.side, ids_of(combat.attackers), hexes, owed, found.forced)


def exact(
    play: Play,
    side: str,
    ids: Sequence[str],
    hexes: tuple[Space, ...],
    owed: tuple[Toll, Toll],
    forced: ForcedOrder | None,
) -> None:
    """RES-1: losses, the defender's first, and then retreats. `ids` and the first toll are the attacker's."""
    for_attacker, for_defender = owed
    attackers, defenders = play.now.on_map(ids), defenders_in(play.now, side, hexes)
    defender_losses = _losses(foe(side), defenders, for_defender, hexes)
    if forced:
        defender_losses = replace(defender_losses, last=forced.givers, last_why=forced.last_why)
    held_losses = replace(defender_losses, pieces=for_defender.held, count=for_defender.held_steps, first=())
    steps: list[Step[Situation]] = [defender_losses, held_losses, _losses(side, attackers, for_attacker, hexes)]
    for force, toll in ((defenders, for_defender), (attackers, for_attacker)):
        if toll.retreat:
            owner, ordered = force[0].side, toll.retreat == 3
            free = [piece for piece in force if piece.id not in toll.held]
            steps.append(Retreat.of(play.now, free, hexes, foe(owner) if ordered else owner, toll.retreat))
        if toll.eliminated:
            for piece in force:
                destroy(play, piece.id, "RES-2", for_good=True)
    play.then(*steps)


def _losses(side: str, force: Sequence[Piece], toll: Toll, away: tuple[Space, ...]) -> Losses:
    ids = ids_of(force)
    return Losses(side=side, pieces=ids, count=toll.steps, away=away, first=toll.first, first_why=toll.first_why)
