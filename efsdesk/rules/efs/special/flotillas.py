"""Flotillas (FLO-1 to FLO-7, SPC-6 to SPC-8)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.board.search import cheapest, flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.display import Symbol
from efsdesk.engine.position import where
from efsdesk.engine.scenario import Problem
from efsdesk.engine.state import Piece
from efsdesk.engine.vocabulary import Word
from efsdesk.engine.worksheet import Item, figure
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.announcements import Added, Announcement, Ended, Entered
from efsdesk.rules.efs.boxes import enter
from efsdesk.rules.efs.combat.model import Assault
from efsdesk.rules.efs.movement.ways import Way
from efsdesk.rules.efs.profile import Profile
from efsdesk.rules.efs.setup import EfsUnit
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.special.base import Deed, Special, specials_of
from efsdesk.rules.efs.terms import AXIS, SNOW, SOVIET, TURN, foe
from efsdesk.rules.efs.variants import Variant
from efsdesk.rules.efs.vocabulary import template
from efsdesk.rules.hexwar.movement.ways import OFF_MAP, Allowance, Leg, Node
from efsdesk.rules.hexwar.problems import Fault
from efsdesk.rules.hexwar.terrain import Quality

_RULEBOOK = """
# Flotillas
FLO-1 (sourced, reading) A flotilla moves up to 16 hexes a turn along rivers, through coastal hexes and through sea
    hexes. Interdiction slows it. Land terrain, swamp included, does not, nor does swamp halve its attack. Reading: it
    may split the 16 between its side's two movement phases; a coastal hex is a land hex next to a sea hex, and a step
    between two coastal hexes needs a sea hex next to both.
FLO-2 (sourced, reading) On a river it stands in a hex on one bank, never on the hexside. It follows connected water and
    never jumps overland, not even between two rivers that touch the same hex. Reading: the flotilla remembers which
    hexside it is on, and river hexsides connect where they share a corner.
FLO-3 (sourced) It may enter an enemy ZOC and must stop there. ZOCs do not reach across a major river, so enemies on the
    far bank do not stop it.
FLO-4 (sourced, reading) It can be overrun by units on its own bank, and attacked like any other unit.
    Note: A flotilla with no other unit cannot be overrun across its own water.
FLO-5 (sourced, reading) It may join an attack on a hex that borders its river, on either bank. Reading: that hex is
    adjacent to the flotilla, and its own river does not halve it.
    Note: It may also attack alone. A river between it and the defender gives its DRM as for any attacker.
FLO-6 (sourced) Defending alone, it gets nothing from fortified lines or strongpoints.
FLO-7 (sourced) An Axis flotilla can use AA fire.
SPC-6 (sourced, borrowed, reading) A flotilla pays 4 MP for an interdicted hex and 1 MP to change river banks; a canal
    has only one bank. Other hexes cost it 1 MP [B]. It has no strategic movement, and no reaction move [B].
    Note: Changing banks costs 1 MP in all, and nothing on a canal. An enemy ZOC stops a flotilla but costs it nothing.
SPC-7 (sourced) A flotilla needs neither kind of supply and blocks enemy supply in its hex. Alone in a hex it gets no
    defensive artillery support.
SPC-8 (sourced, reading) A flotilla cannot move in Snow. With Storms it cannot attack, goes at once to the nearest
    friendly port within its MA (or stays put if there is none), and is marked Do Not Move for the turn.
    Note: The way to port is a move: Snow, the enemy or a garrison marker can keep it from going.
"""
_MOVE_TWICE = Variant(
    "VAR-5",
    "flotillas-move-twice",
    title="Flotillas move in full in both phases",
    help="Not one MA shared between the two",
    changes=("FLO-1",),
    standing=("borrowed",),
    text="A flotilla has its whole MA in each of its side's two movement phases.",
    note="From the 2021 revision.",
)
_MOVE_ONCE = Variant(
    "VAR-6",
    "flotillas-move-once",
    title="Flotillas move in one phase only",
    help="Not split between the two",
    changes=("FLO-1",),
    standing=("borrowed",),
    text="A flotilla moves in only one of its side's two movement phases.",
    note="From the newer edition. It overrules VAR-5.",
)
_ART = Symbol(
    framed=False,
    points=True,
    solid="M -26,3 30,1 23,11 -23,11 Z M -12,4 -12,-3 -8,-3 -8,-11 -3,-11 -3,-3 0,-3 0,-7 7,-7 7,4 Z R 2.6,-17 "
    "1.8,11 M 11,3 12,-3 19,-3 20,3 Z M 18,-2.5 28,-6 28.6,-4 18,0 Z R -22,-1 7,5",
    line="M -25,16 Q -20,12 -15,15 Q -10,18 -5,15 Q 0,12 5,15 Q 10,18 15,15 Q 20,12 26,16",
    width=1.7,
)

_AT_SEA = -1
_SAILED = TURN + "sailed"
_INTERDICTED_HEX = 8
# How many hexsides along its river a flotilla looks for a target's bank: enough to go round one hex.
_BEND = 7
_ICE = refuse("A flotilla cannot move in Snow", "SPC-8")


class _Sail(Way):
    """A node is a hex and the hex across the water from it. The coast is a hexside like a river's, so one rule
    keeps a flotilla to connected water: it passes only between hexsides that share a corner."""

    stop_rules = ("FLO-3",)
    range_rules = ("FLO-1",)

    def nodes(self, space: Space) -> list[Node]:
        if self.now.at_sea(space):
            return [(space, _AT_SEA)]
        return [(space, near) for near in self.now.grid.neighbours(space) if self._wet(space, near)]

    def start(self) -> Node:
        space = self.piece.space
        if space is None:
            return OFF_MAP
        return min(self.nodes(space), key=self._preference, default=(space, _AT_SEA))

    def alongside(self) -> set[Node]:
        """Its own water, as far as the hexes next to it."""
        return set(flood([self.start()], lambda node: [leg.node for leg in self.legs(node)], _BEND).costs)

    def borders(self, target: Space) -> bool:
        """FLO-5: whether this hex is adjacent, and on its own water."""
        adjacent = self.piece.space is not None and target in self.now.grid.neighbours(self.piece.space)
        return adjacent and any(target in node for node in self.alongside())

    def facing(self, node: Node) -> Space | None:
        return None if node[1] == _AT_SEA else node[1]

    def refusal(self) -> Refusal | None:
        aground = self.piece.space is not None and not self.nodes(self.piece.space)
        return refuse("It is on no river or coast", "FLO-1", "FLO-2") if aground else None

    def arrival(self, space: Space) -> Iterable[Leg]:
        return [self._into(node) for node in self.nodes(space)]

    def legs(self, node: Node) -> Iterator[Leg]:
        (here, across), now = node, self.now
        if across == _AT_SEA:
            if now.at_sea(here):
                for near in now.grid.neighbours(here):
                    yield self._into((near, _AT_SEA if now.at_sea(near) else here))
            return
        for third in sorted(set(now.grid.neighbours(here)) & set(now.grid.neighbours(across))):
            if self._wet(here, third):
                yield Leg((here, third), 0)
            if not now.at_sea(third) and self._wet(third, across):
                yield self._into((third, across))
        if now.at_sea(across):
            yield self._into((across, _AT_SEA))
        else:
            yield self._change_banks(here, across)

    def off_course(self, space: Space) -> Refusal:
        if self.nodes(space):
            return refuse("That is other water, and a flotilla never jumps overland", "FLO-2")
        return refuse("That hex has no river, coast or sea", "FLO-1", "FLO-2")

    def note_move(self, play: Play, cost: int) -> None:
        play.put(play.piece(self.piece.id).noted({_SAILED: self.piece.notes.get(_SAILED, 0) + cost}))

    def _preference(self, node: Node) -> tuple[bool, bool]:
        """With no facing given, a river comes before the coast."""
        return node[1] != self.piece.facing, node[1] == _AT_SEA or self.now.at_sea(node[1])

    def _wet(self, land: Space, across: Space) -> bool:
        return self.now.at_sea(across) or Quality.NAVIGABLE in self.now.terrain.between(land, across)

    def _change_banks(self, here: Space, across: Space) -> Leg:
        """SPC-6: a canal has only one bank."""
        leg = self._into((across, here))
        if Quality.CANAL in self.now.terrain.between(here, across) and leg.cost != _INTERDICTED_HEX:
            return replace(leg, cost=0, rules=("SPC-6",))
        return replace(leg, rules=("SPC-6", *leg.rules), note="Changes banks (SPC-6)")

    def _into(self, node: Node) -> Leg:
        if self.now.season_at(node[0]) == SNOW:
            return Leg(node, 2, (), _ICE)
        if self.piece.side == SOVIET and self.now.interdiction(node[0]):
            return Leg(node, _INTERDICTED_HEX, ("FLO-1", "SPC-6"))
        return Leg(node, 2)


def _iced_in(now: Situation, piece: Piece) -> bool:
    weather = now.weather if piece.space is None else now.season_at(piece.space)
    return weather == SNOW


def _moor(play: Play, id: str) -> None:
    sail = _Sail(play.now, play.piece(id))
    if sail.piece.space is not None:
        play.update(id, facing=sail.facing(sail.start()))


class Flotillas(Special):
    rulebook = _RULEBOOK
    variants = (_MOVE_TWICE, _MOVE_ONCE)
    kinds = {
        "flotilla": Profile(
            "Flotilla",
            "flotilla",
            "water",
            art=_ART,
            zoc=False,
            needs_supply=False,
            surrenders=False,
            replacement="type-a",
            printed="1-1-16",
            stack=0,
            reach="FLO-5",
            no_fortification=refuse("A flotilla alone gets nothing from fortifications", "FLO-6"),
            no_support=refuse("A flotilla alone gets no artillery support", "SPC-7"),
        )
    }
    words = {"flotilla": Word(in_names=("monitor", "gunboat"), keys=("facing",))}
    summary = (
        "Sails 16 hexes a turn on connected rivers, coast and sea. The arrow shows its water (FLO-1, FLO-2).",
        "Stops in an enemy ZOC, needs no supply, and attacks hexes on either bank of its river (FLO-3, FLO-5, SPC-7).",
    )
    templates = (
        template("Soviet flotilla", "soviet", "flotilla", "battalion", "1-1-16"),
        template("Axis flotilla", "axis", "flotilla", "battalion", "1-1-16"),
    )

    def adjust(self, unit: EfsUnit, profile: Profile) -> Profile:
        if unit.side == AXIS:
            return replace(profile, zoc=False, flak=True)
        return replace(profile, zoc=False, flak=False, palette="soviet-navy")

    def faults(self, now: Situation, piece: Piece) -> Iterable[Fault]:
        if piece.space is None:
            return
        sail, facing = _Sail(now, piece), now.unit(piece).facing
        nodes = sail.nodes(piece.space)
        if not nodes:
            yield "warning", "hex", "is on no river or coast (FLO-2)"
        elif facing is not None and (piece.space, facing) not in nodes:
            yield "warning", "facing", "faces no river or coast (FLO-2)"
        elif facing is None and not sail.alongside().issuperset(nodes):
            toward = now.board.label(sail.start()[1])
            yield "warning", "facing", f"touches separate waters, and takes the one toward {toward} (FLO-2)"

    def problems(self, now: Situation, units: Sequence[EfsUnit]) -> Iterable[Problem]:
        if _MOVE_ONCE.is_on(now) and _MOVE_TWICE.is_on(now):
            message = '"flotillas-move-twice" does nothing together with "flotillas-move-once"'
            yield Problem("warning", message, ("options", "flotillas-move-twice"))

    def way(self, now: Situation, piece: Piece, mode: str) -> Way:
        return _Sail(now, piece)

    def allowance(self, now: Situation, piece: Piece) -> Allowance | Refusal:
        if now.phase.kind == "reaction":
            return refuse("A flotilla has no reaction move", "SPC-6")
        earlier = piece.notes.get(_SAILED, 0) - piece.notes.get(terms.SPENT, 0)
        if earlier and _MOVE_ONCE.is_on(now):
            return refuse("It has sailed in the other movement phase of this turn", "VAR-6")
        if _MOVE_TWICE.is_on(now):
            return Allowance(Fraction(now.values(piece).move), ("VAR-5",))
        left = now.values(piece).move - Fraction(earlier, 2)
        return Allowance(left, ("FLO-1",)) if left > 0 else refuse("It has sailed its whole MA this turn", "FLO-1")

    def refuse(self, now: Situation, piece: Piece, deed: Deed, space: Space | None = None) -> Refusal | None:
        if deed in ("strategic", "rail"):
            return refuse(f"A flotilla has no {deed} movement", "SPC-6")
        if deed in ("move", "retreat", "advance") and _iced_in(now, piece):
            return _ICE
        if now.storms and deed in ("move", "attack"):
            return refuse(f"With Storms a flotilla cannot {deed}", "SPC-8")
        if deed in ("attack", "reach") and space is not None and not _Sail(now, piece).borders(space):
            return refuse(f"{now.name(piece)} attacks only adjacent hexes that border its water", "FLO-5")
        if deed == "be-overrun" and (piece.space, space) in _Sail(now, piece).alongside():
            return refuse("A flotilla is overrun only from its own bank", "FLO-4")
        if deed == "rebuild" and space is not None and not _Sail(now, piece).nodes(space):
            return refuse("A flotilla needs a river or coast", "FLO-2")
        return None

    def amend(self, now: Situation, assault: Assault) -> None:
        force = (*assault.combat.attackers, *assault.combat.guns)
        if force and all(self.claims(now.unit(piece)) for piece in force):
            assault.notes.append(Item("A flotilla needs no Attack Supply", None, ("SPC-7",)))

    def describe(self, now: Situation, piece: Piece) -> tuple[str, ...]:
        if piece.space is None:
            return self.summary
        berth = "At sea"
        if piece.facing is not None:
            water = now.terrain.between(piece.space, piece.facing).having(Quality.NAVIGABLE)
            across = now.board.title(piece.facing)
            berth = f"On the coast, facing {across}"
            if water and Quality.WATER not in water:
                berth = f"On the {water.noun} bank opposite {across}"
        if _MOVE_ONCE.is_on(now):
            return berth, "Sails in only one of its side's movement phases (VAR-6).", *self.summary
        if _MOVE_TWICE.is_on(now):
            return berth, "Sails its whole MA in each of its side's movement phases (VAR-5).", self.summary[1]
        left = now.values(piece).move - Fraction(piece.notes.get(_SAILED, 0), 2)
        return f"{berth}, with {figure(left)} MP left this turn", *self.summary

    def on(self, play: Play, event: Announcement) -> None:
        match event:
            case Added(units):
                for unit in filter(self.claims, units):
                    _moor(play, unit.id)
            case Entered(id) if self.owns(play.now, id):
                _moor(play, id)
            case Ended("weather") if play.now.storms:
                for piece in (*self.own(play.now, AXIS), *self.own(play.now, SOVIET)):
                    self._shelter(play, piece)

    def _shelter(self, play: Play, piece: Piece) -> None:
        """SPC-8."""
        now = play.now
        sail, enemies, zoc = _Sail(now, piece), now.held(foe(piece.side)), now.zoc(foe(piece.side))

        def onward(node: Node) -> list[tuple[Node, int]]:
            if node[0] in zoc and node[0] != piece.space:
                return []
            return [(leg.node, leg.cost) for leg in sail.legs(node) if not leg.bar and leg.node[0] not in enemies]

        def haven(node: Node) -> bool:
            return Quality.PORT in now.terrain.at(node[0]) and now.owner(node[0]) == piece.side

        others = (special for special in specials_of(now, piece) if special is not self)
        stuck = _iced_in(now, piece) or any(special.refuse(now, piece, "move") for special in others)
        search = cheapest({sail.start(): 0}, onward, 2 * now.values(piece).move, haven)
        port = next(filter(haven, search.costs), None)
        if port and port[0] != piece.space and not stuck:
            enter(play, piece.id, [node[0] for node in search.path(port)[1:]], "move", sail.facing(port))
        play.mark([piece.id], terms.DO_NOT_MOVE)
        space = where(play.piece(piece.id))
        play.log(f"{now.name(piece)} rides out the storm in {now.board.title(space)}", "SPC-8", space=space)
