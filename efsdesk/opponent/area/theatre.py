"""The war as a whole: the ways to it by land and by sea, what the enemy can reach, and how long it will last."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial

from efsdesk.board import Border, Space
from efsdesk.board.search import cheapest, flood
from efsdesk.engine.state import Piece
from efsdesk.opponent.area.estimates import (
    FAR,
    Front,
    chance,
    chance_of,
    lands,
    might,
    price,
    seas,
    share_lost,
    shores,
    theirs_in,
    to_the_enemy,
    worth,
)
from efsdesk.opponent.styles import Style
from efsdesk.rules.area.movement.ships import canal_refusal
from efsdesk.rules.area.situation import Situation

_MARCH, _EMBARKING = 2, 10
"""In the time that a ship takes to cross a sea zone."""
_TROOPS_A_BOAT = 2
_RETAKEN = 0.7
"""The part of its worth that a lost territory costs, since it may be taken back."""


class Theatre:
    """It depends on who owns what and on where the enemy stands, so one serves for a whole phase."""

    def __init__(self, now: Situation, style: Style) -> None:
        self.now, self.style = now, style
        self.rounds_left = now.setup.victory.last_round - now.state.turn
        later = now.setup.powers[now.setup.powers.index(now.power) + 1 :]
        self.is_answered = bool(self.rounds_left) or any(power.side != now.power.side for power in later)
        """Whether the enemy has another turn."""
        self.unit_weight = style.caution * min(1.0, 0.1 + 0.45 * self.rounds_left)
        """Only territory counts at the end, so units lose their worth as it nears."""

    def by_sea(self, starts: Mapping[Space, int]) -> dict[Space, int]:
        now = self.now

        def steps(zone: Space) -> Iterable[tuple[Space, int]]:
            onward = (near for near in seas(now, zone) if not canal_refusal(now, zone, near))
            return [(near, 3 if now.is_defended(near) else 1) for near in onward]

        return cheapest(starts, steps).costs

    def by_land(self, starts: Mapping[Space, int]) -> dict[Space, int]:
        return cheapest(starts, self._marches).costs

    def _marches(self, space: Space) -> list[tuple[Space, int]]:
        return [(near, _MARCH) for near in shores(self.now, space)]

    @cached_property
    def overland(self) -> dict[Space, int]:
        """The march to an enemy territory, a rich one counting as nearer. Where there is none, troops need boats."""
        return to_the_enemy(self.now, self._marches)

    def landing_cost(self, shore: Space) -> int:
        """How far from the war troops are once ashore. A garrison counts against a beach, and so does a dead end."""
        cost = self.overland.get(shore, FAR)
        if self.now.is_friendly(shore):
            return cost
        garrison = len(theirs_in(self.now, shore))
        return cost + 1 + min(8, garrison // 2) + (0 if shores(self.now, shore) else 4)

    @cached_property
    def to_beach(self) -> dict[Space, int]:
        """For a loaded transport in each sea zone."""
        zones = (zone for zone in range(self.now.map.count) if self.now.is_sea(zone))
        costs = {zone: min(map(self.landing_cost, shores(self.now, zone)), default=FAR) for zone in zones}
        return self.by_sea({zone: cost for zone, cost in costs.items() if cost < FAR})

    @cached_property
    def front(self) -> Front:
        """Troops that cannot march to the war go to the port with the shortest voyage."""
        overseas = (space for space in lands(self.now) if space not in self.overland)
        voyages = {
            port: min((self.to_beach.get(z, FAR) for z in seas(self.now, port)), default=FAR) for port in overseas
        }
        return self.by_land({port: _EMBARKING + voyage for port, voyage in voyages.items()}) | self.overland

    @cached_property
    def landings(self) -> dict[Border, list[Piece]]:
        """For each coast, as a territory and a sea zone, the enemy troops that could cross it next turn."""
        now, lifted = self.now, defaultdict[Space, list[tuple[Space, list[Piece]]]](list)
        for space in sorted(now.stacks):
            enemies = now.enemies(space)
            if craft := now.of_kind(enemies, "craft"):
                troops = now.of_kind(enemies, "land")[: _TROOPS_A_BOAT * len(craft)]
                for zone in seas(now, space):
                    lifted[zone].append((space, troops))
            if ships := [ship for ship in now.of_kind(enemies, "sea") if now.type(ship).capacity]:
                near = [piece for land in (space, *shores(now, space)) for piece in now.enemies(land)]
                troops = now.of_kind(near, "land")[: _TROOPS_A_BOAT * len(ships)]
                for zone in flood([space], partial(seas, now), now.type(ships[0]).move).costs:
                    lifted[zone].append((space, troops))
        return {
            (shore, zone): list({p.id: p for home, troops in parties if home != shore for p in troops}.values())
            for zone, parties in lifted.items()
            for shore in shores(now, zone)
        }

    @cached_property
    def strikers(self) -> Mapping[Space, list[Piece]]:
        """The enemy units that could attack each area next turn, wherever they stand now."""
        now, found = self.now, defaultdict[Space, dict[str, Piece]](dict)
        ranges: dict[tuple[Space, str], Iterable[Space]] = {}
        for space in sorted(now.stacks):
            for piece in theirs_in(now, space):
                key = (space, now.type(piece).id)
                if key not in ranges:
                    ranges[key] = self._range(piece, space)
                for target in ranges[key]:
                    found[target][piece.id] = piece
        for (shore, _), troops in self.landings.items():
            found[shore].update((piece.id, piece) for piece in troops)
        return {space: [p for p in pieces.values() if now.type(p).attack] for space, pieces in found.items()}

    @cached_property
    def _attention(self) -> dict[str, float]:
        """How much of each enemy unit counts against any one territory: the less, the more of them it could strike."""
        ours = filter(self.now.is_friendly, lands(self.now))
        targets = Counter(piece.id for land in ours for piece in self.strikers.get(land, []))
        return {id: count**-0.25 for id, count in targets.items()}

    def exposure(self, space: Space, garrison: Sequence[Piece], beaten: Space | None = None) -> float:
        """What the enemy stands to gain by attacking a territory, once those in `beaten` are gone."""
        now = self.now
        strikers = [piece for piece in self.strikers.get(space, []) if piece.space != beaten]
        if not (self.is_answered and now.of_kind(strikers, "land")):
            return 0
        shares = [self._attention.get(piece.id, 1) for piece in strikers]
        fire = sum(share * now.type(piece).attack for share, piece in zip(shares, strikers, strict=True))
        theirs, ours = fire * sum(shares), might(now, garrison, False)
        odds = chance(theirs, ours, len(strikers) + len(garrison))
        their_losses = share_lost(theirs, ours) * sum(shares) * min(now.type(piece).cost for piece in strikers)
        ground = worth(now, space) * (_RETAKEN if self.rounds_left and space != now.power.capital else 1)
        return odds * max(0, ground + self.unit_weight * (price(now, garrison) - their_losses))

    def sea_peril(self, zone: Space, fleet: Sequence[Piece]) -> float:
        """The chance that this fleet would be sunk there."""
        attackers = self.strikers.get(zone)
        return chance_of(self.now, attackers, fleet) if attackers else 0

    def _range(self, piece: Piece, start: Space) -> Iterable[Space]:
        now, row = self.now, self.now.type(piece)
        if row.kind == "air":
            # It must keep some of its range to land again.
            return flood([start], now.map.neighbours, (row.move + 1) // 2).costs
        if row.kind == "sea":
            return flood([start], partial(seas, now), row.move).costs
        return flood([start], lambda space: [] if now.friends(space) else shores(now, space), row.move).costs
