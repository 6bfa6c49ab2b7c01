"""What comes just before and after a combat's die (CBT-2, RES-1). The resolution and the true chances both run it."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.efs.boxes import destroy
from efsdesk.rules.efs.combat import artillery
from efsdesk.rules.efs.combat.losses import Losses
from efsdesk.rules.efs.combat.model import Combat
from efsdesk.rules.efs.combat.odds import Reckoning, reckon
from efsdesk.rules.efs.combat.results import Toll, meaning, tolls
from efsdesk.rules.efs.combat.retreat import Retreat
from efsdesk.rules.efs.events import Engaged, announce
from efsdesk.rules.efs.situation import Play
from efsdesk.rules.efs.terms import foe


def engage(play: Play, combat: Combat) -> Reckoning | None:
    """Turn the defenders face up, and reckon the combat against those who are left, if any are."""
    announce(play, Engaged([piece.id for piece in combat.defenders(play.now)]))
    defended = tuple(space for space in combat.hexes if space in play.now.held(foe(combat.side)))
    if not defended:
        return None
    # A blank may have left a gun with nobody to support (ART-6).
    combat = dataclasses.replace(combat, hexes=defended)
    combat = dataclasses.replace(combat, defending_guns=artillery.usable(play.now, combat.defending_guns, combat))
    return reckon(play.now, combat)


def inflict(play: Play, found: Reckoning, cell: str, hexes: tuple[Space, ...], advance: Sequence[Step] = ()) -> None:
    """RES-1: losses, the defender's first, then retreats, and the advance unless the attackers retreat."""
    combat = found.combat
    side, space = combat.side, hexes[0]
    for_attacker, for_defender = tolls(play.now, combat, found.cover, cell)
    rules = (*for_attacker.rules, *for_defender.rules)
    play.log(f"Result {cell}: {meaning(cell, for_attacker, for_defender)}", "RES-1", *rules, space=space, kind="roll")

    attackers, defenders = play.now.on_map(piece.id for piece in combat.attackers), combat.defenders(play.now)
    defender_losses = _losses(foe(side), defenders, for_defender, hexes)
    if found.forced:
        defender_losses = replace(defender_losses, last=found.forced.givers, last_why=found.forced.last_why)
    held_losses = replace(defender_losses, pieces=for_defender.held, count=for_defender.held_steps, first=())
    steps: list[Step] = [defender_losses, held_losses, _losses(side, attackers, for_attacker, hexes)]
    for force, toll in ((defenders, for_defender), (attackers, for_attacker)):
        if toll.retreat:
            owner, ordered = force[0].side, toll.retreat == 3
            free = [piece for piece in force if piece.id not in toll.held]
            steps.append(Retreat.of(play.now, free, hexes, foe(owner) if ordered else owner, toll.retreat))
        for piece in force if toll.eliminated else ():
            destroy(play, piece.id, "RES-2", for_good=True)
    play.then(*steps, *([] if for_attacker.retreat else advance))


def _losses(side: str, force: list[Piece], toll: Toll, away: tuple[Space, ...]) -> Losses:
    ids = tuple(piece.id for piece in force)
    return Losses(side=side, pieces=ids, count=toll.steps, away=away, first=toll.first, first_why=toll.first_why)
