"""Improving a deployment by what it does to the whole map, within a budget of trials."""

import random
from collections.abc import Mapping

from efsdesk.board import Space
from efsdesk.opponent.hex.deployment import Deployment
from efsdesk.opponent.hex.replies import replies_of
from efsdesk.opponent.hex.survey import greatest
from efsdesk.rules.hexwar.outlook import Role

_PASSES = 6
_PINCERS = 4
"""The most units that are sent to close one pocket."""


class Refiner:
    """`cutters` are the units that it sent to cut a supply line, and `guards` those sent to keep ours open."""

    def __init__(self, deployment: Deployment, trials: int, seed: int) -> None:
        self._deployment, self._appraisal = deployment, deployment.appraisal
        self._replies, self._chance = replies_of(self._appraisal), random.Random(seed)
        self._trials = trials
        self._raids = self._replies.raids_on(deployment.stacks)
        self._worth = self._replies.worth(deployment.stacks, self._raids)
        self.guards: set[str] = set()
        self.cutters: set[str] = set()

    def worth(self) -> float:
        return self._worth + self._deployment.worth()

    def refine(self) -> None:
        appraisal, free = self._appraisal, self._deployment.free()
        if not free or self._trials <= 0:
            return
        self._encircle(self._trials // 6)
        self._guard(self._trials // 5)
        self._raid(self._trials // 8)
        # Those nearest the enemy matter most, and get the trials if there are too few for all.
        free.sort(key=lambda id: appraisal.survey.away(self._deployment.hex_of[id]))
        each = max(2, min(6, self._trials // len(free)))
        for _ in range(_PASSES):
            for id in free:
                if self._trials <= 0:
                    return
                for space in self._candidates(id, each):
                    self._attempt({id: space})

    def _attempt(self, moves: Mapping[str, Space]) -> bool:
        """Keep these moves if the whole is better for them."""
        deployment = self._deployment
        self._trials -= 1
        gain = deployment.gain(moves)
        back = deployment.put_all(moves)
        worth = self._replies.worth(deployment.stacks, self._raids)
        if gain + worth - self._worth <= 1e-6:
            deployment.put_all(back)
            return False
        self._worth = worth
        self.cutters -= moves.keys()
        self.guards -= moves.keys()
        return True

    def _candidates(self, id: str, count: int) -> list[Space]:
        """The best hex by itself, and others that are good and empty, since only those change the map."""
        deployment, here = self._deployment, self._deployment.hex_of[id]
        worths = deployment.worths[id]
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        empty = [space for space in ranked if not deployment.stacks.get(space)]
        picks = [space for _, space in deployment.choices([id], 4)[:1]]
        # Guns and headquarters hold no ground by themselves.
        if self._appraisal.ours[id].role == Role.COMBAT:
            for _ in range(min(count - 1, len(empty))):
                picks.append(empty.pop(int(len(empty) * self._chance.random() ** 2.5)))
        return [space for space in dict.fromkeys(picks) if space != here]

    def _guard(self, trials: int) -> None:
        """Try the units that are most easily spared on each stretch of our routes that a raid would cut."""
        deployment, appraisal, stop = self._deployment, self._appraisal, self._trials - trials
        troops = [id for id in deployment.free() if appraisal.ours[id].role == Role.COMBAT]
        tried: set[Space] = set()
        for raid in self._raids.losses:
            for space in appraisal.grid.within(raid, 1):
                if self._trials <= stop:
                    return
                if space in tried or space not in self._raids.routes or deployment.stacks.get(space):
                    continue
                tried.add(space)
                able = [id for id in troops if space in deployment.worths[id] and id not in self.guards]
                for id in sorted(able, key=lambda id: -deployment.gain({id: space}))[:2]:
                    if self._attempt({id: space}):
                        self.guards.add(id)
                        break

    def _raid(self, trials: int) -> None:
        """Trains and boats need no supply, and so can sit on the enemy's."""
        deployment, appraisal, stop = self._deployment, self._appraisal, self._trials - trials
        raiders = [id for id in deployment.free() if appraisal.facts.is_confined(appraisal.now.pieces[id])]
        if not raiders or not appraisal.replies_left:
            return
        carried = self._replies.enemy_traffic(deployment.stacks)
        for id in raiders:
            spaces = [space for space in deployment.worths[id] if space in carried]
            for space in sorted(spaces, key=lambda s: (-carried[s], appraisal.threat.get(s, 0)))[:_PINCERS]:
                if self._trials > stop and space != deployment.hex_of[id] and self._attempt({id: space}):
                    self.cutters.add(id)

    def _encircle(self, trials: int) -> None:
        if not self._appraisal.replies_left:
            return
        stop = self._trials - trials
        for space in greatest(self._replies.enemy_needs):
            if self._trials <= stop:
                return
            if (pincers := self._pincers(space)) and self._attempt(pincers):
                self.cutters.update(pincers)

    def _pincers(self, victim: Space) -> dict[str, Space]:
        """Block each route that is left to an enemy hex with the unit that is most easily spared, until none is."""
        deployment = self._deployment
        pincers: dict[str, Space] = {}
        while True:
            self._trials -= 1
            back = deployment.put_all(pincers)
            route = self._replies.enemy_route(deployment.stacks, victim)
            deployment.put_all(back)
            if not route:
                return pincers
            block = self._block(route, pincers) if len(pincers) < _PINCERS else None
            if block is None:
                return {}
            pincers[block[0]] = block[1]

    def _block(self, route: list[Space], pincers: Mapping[str, Space]) -> tuple[str, Space] | None:
        deployment, appraisal = self._deployment, self._appraisal
        options = []
        for id in deployment.free():
            if id in pincers or id in self.cutters or not appraisal.ours[id].exerts_zoc:
                continue
            worths, here = deployment.worths[id], deployment.hex_of[id]
            # A unit that is alone in its hex may be closing another route.
            price = worths[here] + appraisal.stake(here) + (appraisal.rate if len(deployment.stacks[here]) == 1 else 0)
            for rank, space in enumerate(route):
                if space in worths and deployment.has_room(space, [id]):
                    options.append((price - worths[space] + 0.2 * appraisal.rate * rank, id, space))
        return min(options)[1:] if options else None
