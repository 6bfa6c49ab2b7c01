"""A hex for every unit, and what each unit and stack is worth there, without regard to the rest of the map."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from efsdesk.board import Space
from efsdesk.opponent.hex import weights
from efsdesk.opponent.hex.appraisal import Appraisal, strength
from efsdesk.opponent.hex.hex_worth import hex_worths, support_worths
from efsdesk.opponent.hex.plan import PlannedAttack, Posture, Task
from efsdesk.opponent.hex.stacks import Stack, stack_worth
from efsdesk.opponent.hex.tasks import Party, parties_of
from efsdesk.rules.hexwar.outlook import Role

_SHORTLIST = 12
_RELIEFS = 3


class Deployment:
    """Only the units that have a task move. Those that are `committed` to an attack stay where they were put."""

    def __init__(self, appraisal: Appraisal, tasks: Sequence[Task]) -> None:
        self.appraisal, ours = appraisal, appraisal.ours
        self.tasks = {id: task for task in tasks for id in task.units if id in ours}
        self._commanded = {id for task in tasks for id in task.units if task.posture != Posture.REST}
        self.hex_of: dict[str, Space] = {}
        self.stacks = defaultdict[Space, Stack](tuple)
        self.committed: set[str] = set()
        self.worths: dict[str, Mapping[Space, float]] = {}
        self._division: dict[str, Party] = {}
        self.parties: list[Party] = []
        for id, unit in ours.items():
            if id in self.tasks:
                self.worths[id] = hex_worths(appraisal, id, self.tasks[id].posture, self.tasks[id].hexes)
            if id in self.tasks or id not in appraisal.arriving:
                self.put(id, unit.hex)
        pieces = appraisal.now.pieces
        self._movers = [
            id
            for id, worths in self.worths.items()
            if len(worths) > 1 and not appraisal.facts.moves_only_to_attack(pieces[id])
        ]
        for task in tasks:
            self.parties += parties_of(appraisal, [id for id in task.units if self.tasks.get(id) is task])
        for party in self.parties:
            self._division |= dict.fromkeys(party, party)

    def put(self, id: str, space: Space) -> None:
        if (old := self.hex_of.get(id)) is not None:
            self.stacks[old] = tuple([other for other in self.stacks[old] if other != id])
        self.hex_of[id] = space
        self.stacks[space] = tuple(sorted((*self.stacks[space], id)))

    def put_all(self, moves: Mapping[str, Space]) -> dict[str, Space]:
        """Gives what would take it back."""
        before = {id: self.hex_of[id] for id in moves}
        for id, space in moves.items():
            self.put(id, space)
        return before

    def commit(self, moves: Mapping[str, Space]) -> dict[str, Space]:
        """As `put_all`, and they are sent nowhere else."""
        self.committed.update(moves)
        return self.put_all(moves)

    def commands(self, id: str) -> bool:
        return id in self._commanded

    def has_room(self, space: Space, ids: Iterable[str]) -> bool:
        return self.appraisal.fits(space, tuple(sorted({*self.stacks[space], *ids})))

    def free(self) -> list[str]:
        """The units that may still be sent elsewhere."""
        return [id for id in self._movers if id not in self.committed]

    def attackers(self) -> list[str]:
        appraisal = self.appraisal
        return [
            id
            for id, task in self.tasks.items()
            if task.posture in (Posture.TAKE, Posture.HOLD)
            and appraisal.ours[id].attack
            and appraisal.facts.may_attack(appraisal.now.pieces[id])
        ]

    # Worth

    def worth(self) -> float:
        spaces = {*self.hex_of.values(), *self.appraisal.points, *self.appraisal.key_hexes}
        return self._worth_of(self.worths, sorted(spaces))

    def gain(self, moves: Mapping[str, Space]) -> float:
        """What sending these units to those hexes would add."""
        spaces = sorted({*moves.values(), *(self.hex_of[id] for id in moves)})
        before = self._worth_of(moves, spaces)
        back = self.put_all(moves)
        after = self._worth_of(moves, spaces)
        self.put_all(back)
        return after - before

    def sacrifice(self, moves: Mapping[str, Space]) -> float:
        """What these units give up by going to those hexes, if whoever is in their way makes room."""
        spaces = {*moves.values(), *(self.hex_of[id] for id in moves)}

        def crowding() -> float:
            return sum(self._crowding(space) for space in sorted(spaces))

        before, gain = crowding(), self.gain(moves)
        back = self.put_all(moves)
        gain += crowding() - before
        self.put_all(back)
        return max(0, -gain)

    def _worth_of(self, ids: Iterable[str], spaces: Iterable[Space]) -> float:
        worth = sum(stack_worth(self.appraisal, space, self.stacks[space]) - self._crowding(space) for space in spaces)
        worth += sum(self.worths[id][self.hex_of[id]] for id in ids)
        return worth - sum(map(self._scatter, dict.fromkeys(self._division[id] for id in ids)))

    def _crowding(self, space: Space) -> float:
        appraisal, stack = self.appraisal, self.stacks[space]
        return appraisal.at_stake * len(stack) if len(stack) > 1 and not appraisal.fits(space, stack) else 0

    def _scatter(self, party: Party) -> float:
        """What it costs a division to be apart."""
        if len(party) == 1:
            return 0
        appraisal, centre = self.appraisal, self.hex_of[party[0]]
        apart = 0.0
        for id in party[1:]:
            if self.hex_of[id] != centre:
                apart += strength(appraisal.ours[id]) * (0.5 + min(6, appraisal.grid.distance(centre, self.hex_of[id])))
        return weights.COHESION * appraisal.pace * apart

    # Choosing

    def choices(self, ids: Sequence[str], count: int = _SHORTLIST) -> list[tuple[float, Space]]:
        """Hexes that these units could all go to, with the gain of each, the best first."""
        appraisal, tables = self.appraisal, [self.worths[id] for id in ids]
        common = tables[0]
        for table in tables[1:]:
            common = {space: worth + table[space] for space, worth in common.items() if space in table}
        spaces = sorted(common, key=common.__getitem__, reverse=True)[:count]
        mates = [self.hex_of[id] for id in self._division[ids[0]]]
        if appraisal.ours[ids[0]].role == Role.SUPPORT:
            mates = [space for space in common if self.stacks.get(space)]
        jobs = (*appraisal.points, *appraisal.key_hexes, *appraisal.duties[ids[0]])
        spaces += [space for space in (*jobs, *mates) if space in common]
        gains = [(self.gain(dict.fromkeys(ids, space)), space) for space in dict.fromkeys(spaces)]
        return sorted(gains, reverse=True)

    def settle(self, ids: Sequence[str]) -> None:
        """Send these units together to their best hex, if that is a gain."""
        gain, space = max(self.choices(ids), default=(0, 0))
        if gain > 1e-6:
            self.put_all(dict.fromkeys(ids, space))

    def draft(self) -> None:
        """Each division as a whole, and then each unit by itself."""
        free = set(self.free())
        for party in self.parties:
            if len(party) > 1 and free.issuperset(party):
                self.settle(party)
        for party in self.parties:
            for id in party:
                if id in free:
                    self.settle([id])

    def relieve_garrisons(self) -> None:
        """A full objective can be made stronger only by one unit leaving as another comes."""
        appraisal, free = self.appraisal, self.free()
        for goal in sorted(appraisal.objectives, key=lambda goal: -appraisal.stake(goal)):
            if not appraisal.threat.get(goal):
                continue
            comers = [id for id in free if goal in self.worths[id] and self.hex_of[id] != goal]
            for comer in sorted(comers, key=lambda id: -appraisal.ours[id].defense)[:_RELIEFS]:
                swaps = [{comer: goal}]
                for leaver in (id for id in self.stacks[goal] if id in free):
                    exits = [space for space in appraisal.grid.neighbours(goal) if space in self.worths[leaver]]
                    swaps += [{comer: goal, leaver: space} for space in exits]
                best = max(swaps, key=self.gain)
                if self.gain(best) > 0:
                    self.put_all(best)

    def aim_support(self, attacks: Sequence[PlannedAttack]) -> None:
        """Once the troops have their hexes, guns and headquarters know where they are of use."""
        appraisal = self.appraisal
        troops = [space for id, space in self.hex_of.items() if appraisal.ours[id].role == Role.COMBAT]
        commanded: set[Space] = set()
        for id in self.free():
            if appraisal.ours[id].role == Role.SUPPORT:
                self.worths[id] = support_worths(appraisal, id, self.worths[id], troops, attacks, commanded)
                self.settle([id])
                if appraisal.facts.command(piece := appraisal.now.pieces[id]) > 0:
                    commanded.update(appraisal.grid.within(self.hex_of[id], appraisal.facts.range(piece)))
