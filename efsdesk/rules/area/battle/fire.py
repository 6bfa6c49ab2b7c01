"""One side's dice in a round of battle, and the removal of what they hit (AA-CBT-2, AA-SUB-1, AA-SUB-2)."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import grouped, ids_of
from efsdesk.engine.show.battles import Volley
from efsdesk.engine.state import Piece
from efsdesk.engine.steps import Step
from efsdesk.rules.area import terms
from efsdesk.rules.area.battle import record
from efsdesk.rules.area.battle.combatants import attackers, defenders, submarines
from efsdesk.rules.area.battle.losses import Losses, dice_and_hits
from efsdesk.rules.area.forces import destroy
from efsdesk.rules.area.situation import Play, Situation


class Fire(Step[Situation], frozen=True, kw_only=True, tag="fire"):
    """Dice are rolled from the lowest value to the highest, and losses are named after all of them."""

    space: Space
    who: Literal["submarines", "attackers", "defenders"]
    guns: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        now, space = play.now, self.space
        firing, targets = attackers(now, space), defenders(now, space)
        if self.who == "defenders":
            firing, targets = targets, firing
        if not targets:
            return
        boats = submarines(now, firing)
        others = [piece for piece in firing if piece not in boats]
        ships, steps = ids_of(now.of_kind(targets, "sea")), []
        losses = Losses(side=targets[0].side, space=space, pool=ids_of(targets), hits=0, cause="", rules=("AA-CBT-2",))
        if self.who != "attackers" and ships:
            first = self.who == "submarines"
            clause = "AA-SUB-1" if first else "AA-SUB-2"
            torpedoes = replace(losses, pool=ships, cause="Torpedoes", rules=(clause,), fire_back=not first)
            steps.append(replace(torpedoes, hits=self._roll(play, boats, clause)))
        if self.who != "submarines":
            hits = self._roll(play, now.on_map(self.guns), "AA-AMP-2") + self._roll(play, others, "AA-UNI-1")
            steps.append(replace(losses, hits=hits, cause=f"The {self.who} fired", fire_back=True))
        play.then(*steps)

    def _roll(self, play: Play, pieces: Sequence[Piece], clause: str) -> int:
        now, total = play.now, 0
        role = "defending" if self.who == "defenders" else "attacking"
        if clause == "AA-AMP-2":
            role = "bombarding"
        armed = sorted(filter(now.strength, pieces), key=now.strength)
        for need, group in grouped(armed, now.strength).items():
            # Dice go by place in the group, so neither swapping like units nor adding one changes the others'.
            rolls = [play.roll(6, "fire", self.space, self.who, clause, need, place) for place in range(len(group))]
            hits = sum(roll <= need for roll in rolls)
            who = f"{now.listed(group)} bombarding" if role == "bombarding" else now.listed(group)
            text = f"{now.listed(group)} {role} at {need} rolled {dice_and_hits(rolls, hits)}"
            play.log(text, clause, space=self.space, kind="roll")
            record.rolled(play, self.space, Volley(self.who != "defenders", who, need, tuple(rolls)))
            total += hits
        return total


class RemoveCasualties(Step[Situation], frozen=True, kw_only=True, tag="bury"):
    space: Space

    def run(self, play: Play) -> None:
        destroy(play, [piece for piece in play.now.at(self.space) if terms.HIT in piece.marks])
