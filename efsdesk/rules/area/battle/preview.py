"""The worksheet of a battle, with its chances if nobody retreats and the cheapest units are lost first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import CLEARED, ELIMINATED, Item, Lazy, Worksheet
from efsdesk.rules.area import mines, terms
from efsdesk.rules.area.battle import chances, combatants
from efsdesk.rules.area.battle.chances import Chance, Force
from efsdesk.rules.area.forces import trail_so_far
from efsdesk.rules.area.movement import aircraft, legality, transports
from efsdesk.rules.area.situation import Situation

WINS, HOLDS, BOTH = "Attacker wins", "Defender wins", "Both destroyed"
CLEARS = "Only aircraft left"
MOST_PAIRS = 10_000
_MEANINGS = {CLEARS: "(nothing is captured: AA-CBT-7)"}
_Groups = dict[tuple[str, ...], Chance]


def arriving(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> list[Piece]:
    """These pieces as they would be after this move, with none of its mines rolled yet."""

    def after(piece: Piece) -> Piece:
        landing = now.kind(piece) in legality.GROUND and any(map(now.is_sea, path))
        if landing and now.is_sea(path[0]) and now.is_defended(path[0]):
            return piece.noted({terms.BEACH: path[-1]})
        moved = replace(piece, space=path[-1], trail=(*trail_so_far(piece), *path[1:]))
        return moved.marked(terms.LANDED) if landing else moved

    riders = [replace(rider, space=path[-1]) for ship in pieces for rider in now.cargo(ship)]
    return [*riders, *map(after, pieces)]


def supposing(now: Situation, changed: Sequence[Piece]) -> Situation:
    return now.with_state(replace(now.state, pieces=now.pieces | {piece.id: piece for piece in changed}))


def with_move(now: Situation, pieces: Sequence[Piece], path: Sequence[Space]) -> Worksheet:
    """The battle at the end of a path, if these pieces joined those already there."""
    overflown = {piece.id: aircraft.overflown_guns(now, path) for piece in now.of_kind(pieces, "air")}
    return worksheet(supposing(now, arriving(now, pieces, path)), path[-1], overflown=overflown)


def worksheet(
    now: Situation, space: Space, *, begun: bool = False, overflown: Mapping[str, Sequence[Space]] | None = None
) -> Worksheet:
    """Once a battle has `begun`, its mines, AA fire and bombardment are past."""
    battle = _Battle(now, space, begun, overflown or {})
    attack = [*battle.attackers, *battle.afloat]
    too_large = len(attack) * len(battle.defenders) > MOST_PAIRS
    results = Lazy(battle.results)

    def outcomes() -> dict[str, Fraction]:
        """A defender never retreats, so an area is cleared only by eliminating all who hold it."""
        gone = sum((chance for result, chance in results.items() if result != HOLDS), Fraction(0))
        return {ELIMINATED: gone, CLEARED: gone}

    return Worksheet(
        f"Battle for {now.name(space)}",
        attack_items=_items(now, attack),
        defense_items=_items(now, battle.defenders),
        modifiers=tuple(battle.hazards()),
        results={} if too_large else results,
        outcomes={} if too_large else Lazy(outcomes),
        meanings=_MEANINGS,
        provisional="This battle is too large to work out" if too_large else "",
        hint="If nobody retreats, and each side loses its cheapest units first.",
    )


def _items(now: Situation, pieces: Sequence[Piece]) -> tuple[Item, ...]:
    items = []
    for (type, need), count in Counter((now.type(p).id, now.strength(p)) for p in pieces).items():
        row = now.facts.types[type]
        rules: tuple[str, ...] = ()
        if row.kind == "craft":
            rules = ("LCR-5",)
        elif "submarine" in row.traits:
            rules = ("AA-SUB-1", "AA-SUB-2")
        dice = f" at {need}" if need else ", no dice"
        items.append(Item(row.counted(count) + dice, count * need, rules))
    return tuple(items)


class _Battle:
    def __init__(self, now: Situation, space: Space, begun: bool, overflown: Mapping[str, Sequence[Space]]) -> None:
        self.now, self.space, self.overflown = now, space, overflown
        self.attackers, self.defenders = combatants.attackers(now, space), combatants.defenders(now, space)
        self.afloat = transports.bound_for(now, space)
        self.guns = [] if begun else combatants.gunships(now, combatants.landing_zones(now, self.attackers))
        self.flak = not begun and aircraft.has_flak(now, space) and bool(now.of_kind(self.attackers, "air"))
        owed = {piece.id: mines.unswept(piece) for piece in now.of_kind(self.attackers, *mines.VICTIMS)}
        owed |= {piece.id: ((where(piece), space),) for piece in self.afloat}
        crossed = ((border, who, mines.dice_on(now, border)) for border, who in mines.crossings(owed))
        self.mined = [crossing for crossing in crossed if crossing[2]]
        self.one = chances.certainty(len(self.attackers) + len(self.afloat), len(self.defenders))

    def hazards(self) -> Iterator[Item]:
        now = self.now
        for zone in sorted({where(piece) for piece in self.afloat}):
            yield Item(f"The sea battle in {now.name(zone)} comes first, and is counted", rules=("AA-AMP-1",))
        for border, who, dice in self.mined:
            yield mines.hazard(now, border, dice, len(who))
        if any(self.overflown.values()):
            yield Item("AA fire on the way", rules=("AA-AAG-2",))
        if self.flak:
            yield Item("AA fire at each aircraft", rules=("AA-AAG-1",))
        if self.guns:
            yield Item(f"Bombardment by {now.listed(self.guns)}", rules=("AA-AMP-2",))

    def results(self) -> dict[str, Fraction]:
        now, results = self.now, dict.fromkeys((WINS, CLEARS, HOLDS, BOTH), Fraction(0))
        starts: defaultdict[Force, Chance] = defaultdict(int)
        for group, chance in self._survivors().items():
            starts[combatants.force_of(now, now.on_map(group))] += chance
        enemy = combatants.force_of(now, self.defenders)
        bombardment = tuple(now.type(ship).attack for ship in self.guns)
        sums: defaultdict[str, Chance] = defaultdict(int)
        for (attack, defense), chance in chances.fight(starts, enemy, bombardment, self.one).items():
            sums[self._result(attack, defense)] += chance
        results |= {result: Fraction(chance) for result, chance in sums.items()}
        return {result: chance for result, chance in results.items() if chance or result in (WINS, HOLDS)}

    def _result(self, attack: Force, defense: Force) -> str:
        if defense:
            return HOLDS
        if not attack:
            return BOTH
        return WINS if self.now.is_sea(self.space) or any(unit.kind == "land" for unit in attack) else CLEARS

    def _survivors(self) -> _Groups:
        """The chance of each group that may be left to fight the first round, cheapest first."""
        now = self.now
        groups: _Groups = {ids_of(combatants.cheapest_first(now, [*self.attackers, *self.afloat])): self.one}
        for zone in sorted({where(piece) for piece in self.afloat}):
            groups = self._after_sea_battle(groups, zone)
        for _, who, dice in self.mined:
            groups = self._after_fire(groups, who, tuple(dice))
        for gun in sorted({gun for guns in self.overflown.values() for gun in guns}):
            groups = self._after_fire(groups, [id for id, guns in self.overflown.items() if gun in guns], None)
        return self._after_fire(groups, ids_of(now.of_kind(self.attackers, "air")), None) if self.flak else groups

    def _after_fire(self, groups: _Groups, exposed: Sequence[str], dice: tuple[int, ...] | None) -> _Groups:
        """After these dice are rolled at some of the units. With None, a die that hits on 1 is rolled at each."""
        after: _Groups = defaultdict(int)
        for group, chance in groups.items():
            victims = [id for id in group if id in exposed]
            for hits, share in enumerate(chances.hits_of(dice or (1,) * len(victims), self.one)):
                after[tuple(id for id in group if id not in victims[:hits])] += chance * share
        return after

    def _after_sea_battle(self, groups: _Groups, zone: Space) -> _Groups:
        now, after = self.now, defaultdict[tuple[str, ...], Chance](int)
        fleet = combatants.force_of(now, combatants.attackers(now, zone))
        enemy = combatants.force_of(now, combatants.defenders(now, zone))
        troops = {piece.id: now.vessel(piece) for piece in self.afloat if piece.space == zone}
        one = chances.certainty(len(fleet), len(enemy))
        for (attack, defense), share in chances.fight({fleet: one}, enemy, one=one).items():
            cleared = not any(unit.kind == "sea" for unit in defense)
            sunk = {unit.tag for unit in fleet} - {unit.tag for unit in attack}
            lost = {id for id, ship in troops.items() if not cleared or ship is None or ship.id in sunk}
            for group, chance in groups.items():
                after[tuple(id for id in group if id not in lost)] += chance * share
        return after
