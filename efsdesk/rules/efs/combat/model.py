"""A declared attack as the state holds it, and a combat as the worksheet takes it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.caching.piece_tables import per_piece
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import in_a_row
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs.combat.cover import Cover
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.standing_choices import standing_choice
from efsdesk.rules.efs.terms import BATTLE, foe
from efsdesk.rules.hexwar.standing_choices import ASK

ATTACK = BATTLE + "attack"
"""The layer that gives each defender hex its attack's number, and the note that does so for each attacker."""
ATTACKED = BATTLE + "attacked"
"""The mark on a unit that has defended in this phase."""
SUPPORT = BATTLE + "support"
"""The note on a defender's gun that is committed to an attack's number."""
OPEN = BATTLE + "open"
"""The track with the number of the attack whose worksheet is shown."""
OPENING_DEFENSE = "opening-defense"
"""An attack's track with 1 more than its defense when declarations closed, so that 0 is left for "not yet"."""


class Attack(Struct, frozen=True):
    number: int
    side: str
    hexes: tuple[Space, ...]
    attackers: tuple[Piece, ...]

    @property
    def unsupported(self) -> "Combat":
        """As its opening odds see it, with no guns, aircraft or orders."""
        return Combat(self.side, self.hexes, self.attackers)

    def track(self, name: str) -> str:
        """Where a choice about this attack is kept."""
        return f"{BATTLE}{self.number}.{name}"

    def title(self, now: Situation) -> str:
        return in_a_row(map(now.board.title, self.hexes))

    def asks(self, now: Situation, side: str, topic: str) -> bool:
        """Whether a side wants to be asked about this, for this combat."""
        return (now.word(self.track(f"ask.{side}.{topic}")) or standing_choice(now, side, topic)) == ASK


@dataclass(frozen=True)
class Combat:
    """`depots` are the supply units that it spends. `orders` and `air` (CAS points) are by side.

    `bound` are the hexes under a forced No Retreat, when it leaves other defender hexes to their own order.
    """

    side: str
    hexes: tuple[Space, ...]
    attackers: tuple[Piece, ...]
    guns: tuple[Piece, ...] = ()
    defending_guns: tuple[Piece, ...] = ()
    supplied: bool = True
    depots: tuple[Piece, ...] = ()
    options: frozenset[str] = frozenset()
    orders: Mapping[str, str] = field(default_factory=dict)
    air: Mapping[str, int] = field(default_factory=dict)
    mandated: bool = False
    bound: tuple[Space, ...] = ()

    def defenders(self, now: Situation) -> tuple[Piece, ...]:
        return defenders_in(now, self.side, self.hexes)

    @property
    def firing(self) -> tuple[Piece, ...]:
        """ASP-4: the attacker's guns need Attack Supply."""
        return self.guns if self.supplied else ()


@cached
def defenders_in(now: Situation, attacker: str, hexes: tuple[Space, ...]) -> tuple[Piece, ...]:
    """CBT-2."""
    return tuple(piece for space in hexes for piece in now.troops(space, foe(attacker)))


class ForcedOrder(Struct, frozen=True):
    """An order in `hexes` that the defender cannot decline. Each giver loses steps last in its hex, for `last_why`."""

    order: str
    text: str
    rules: tuple[str, ...]
    hexes: tuple[Space, ...]
    givers: tuple[str, ...]
    last_why: Refusal

    def leaves_free(self, combat: Combat) -> list[Space]:
        return [space for space in combat.hexes if space not in self.hexes]


class Option(Struct, frozen=True):
    """A switch on the worksheet. An asterisk result costs a step from one of its `payers`, for `why`."""

    label: str
    price: str
    payers: Callable[[Situation, Combat], Sequence[Piece]]
    why: Refusal


class Assault(Struct):
    """A worksheet in the making, against the terrain of one defender hex. `guns` are the attacker's that fire.

    `headroom` is how much of the defender's DRMs may still be cancelled under CBT-12.
    """

    combat: Combat
    target: Space
    cover: Cover
    guns: Sequence[Piece]
    modifiers: list[Item]
    notes: list[Item]
    refusals: list[Refusal]
    headroom: int

    def offset(self, item: Item) -> None:
        """Add a modifier that CBT-12 caps."""
        size = -int(item.value or 0)
        if size <= self.headroom:
            self.headroom -= size
            self.modifiers.append(item)
        else:
            self.notes.append(
                Item(f"{item.text}: nothing, as the defender has no DRM left to cancel", None, ("CBT-12",))
            )


def noted(now: Situation, side: str, note: str) -> list[Piece]:
    """A side's pieces on the map that have the note `ATTACK` or `SUPPORT`."""
    return _noted(now, side, note).pieces


@per_piece
def _noted(now: Situation, piece: Piece, side: str, note: str) -> bool:
    return note in piece.notes and piece.side == side and piece.space is not None


@cached
def attacks(now: Situation) -> dict[int, Attack]:
    """Those declared and not yet resolved, in the order of their declaration."""

    hexes = defaultdict(list)
    for space, number in sorted(now.layer(ATTACK).items()):
        hexes[int(number)].append(space)
    side = now.phase.part
    assigned = noted(now, side, ATTACK) if hexes else []
    return {
        number: Attack(number, side, tuple(hexes[number]), tuple(p for p in assigned if p.notes[ATTACK] == number))
        for number in sorted(hexes)
    }


@cached
def attacks_by_hex(now: Situation) -> dict[Space, Attack]:
    return {s: attack for attack in attacks(now).values() for s in attack.hexes}


def defender_hexes(now: Situation) -> list[Space]:
    return sorted(now.layer(ATTACK))


def order_given(side: str, order: str) -> str:
    """Such as "Axis order: No Retreat"."""
    return f"{side.capitalize()} order: {order.replace('-', ' ').title()}"
