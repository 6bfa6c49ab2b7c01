"""Where a group of units may go, by which way, and at what risk."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from efsdesk.board import Space
from efsdesk.board.search import flood
from efsdesk.engine.actions import Refusal, first_of, refuse
from efsdesk.engine.position import ids_of, where
from efsdesk.engine.prompts import Offer, Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import percent
from efsdesk.rules.area import landing_craft, mines, terms
from efsdesk.rules.area.battle import preview
from efsdesk.rules.area.movement import aircraft, legality, transports
from efsdesk.rules.area.movement.march import Move, Path
from efsdesk.rules.area.situation import Situation

ROUND, RAID = "round", "raid"
_WAY_ROUND = "Go round mines and AA guns"
_LONGEST_DETOUR = 2


def pick_up(now: Situation, pieces: Sequence[Piece], mode: str = "") -> "Reach | Refusal":
    if not pieces or len({piece.space for piece in pieces}) > 1:
        return refuse("Units move together only from one area", "AA-MOV-1")
    carried = {rider.id for ship in pieces for rider in now.cargo(ship)}
    if found := first_of(legality.held_back(now, piece) for piece in pieces if piece.id not in carried):
        return found
    reach = Reach(now, pieces, mode)
    if not reach.lit and now.attacking:
        reach.hint = "They can attack nothing, but may move after the battles"
    elif not reach.lit:
        reach.hint = "They have nowhere to go"
    return reach


def offers(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    direct, found = pick_up(now, pieces), []
    if now.attacking and all(now.has(piece, "raid") for piece in pieces):
        raid = pick_up(now, pieces, RAID)
        if isinstance(raid, Reach) and raid.lit:
            found.append(Offer("Raid a factory", targets=raid, detail="Instead of fighting (AA-SBR-1)"))
        else:
            none = raid if isinstance(raid, Refusal) else refuse("No enemy factory is in range", "AA-SBR-1")
            found.append(Offer("Raid a factory", refusal=none))
    if isinstance(direct, Refusal):
        return found
    if any(direct.detour(space) for space in direct.lit):
        found.append(Offer(_WAY_ROUND, targets=Reach(now, pieces, ROUND), detail="The safest way, not the shortest"))
    return found + _crossings(now, pieces)


def _crossings(now: Situation, pieces: Sequence[Piece]) -> list[Offer]:
    """Where craft can reach a coast over either of two zones, the player may prefer the one with a battleship."""
    home = where(pieces[0])
    if now.is_sea(home) or not now.of_kind(pieces, *legality.GROUND):
        return []
    ways = {zone: Reach(now, pieces, start=(home, zone)) for zone in now.map.neighbours(home) if now.is_sea(zone)}
    shared = [z for z in ways if any(other != z and ways[z].lit.keys() & ways[other].lit.keys() for other in ways)]
    return [Offer(f"Cross {now.name(zone)}", targets=ways[zone], group="Choose the sea zone") for zone in shared]


class Reach(Targets):
    """Each area is reached by the shortest way, and of those the safest. In mode `round` safety comes first."""

    def __init__(self, now: Situation, pieces: Sequence[Piece], mode: str = "", start: Path = ()) -> None:
        self._now, self._pieces, self._mode = now, pieces, mode
        self._start = start or (where(pieces[0]),)
        self.hint = "Click the factory to raid" if mode == RAID else "Drop them on a lit area"
        self._exposed = bool(now.of_kind(pieces, *mines.VICTIMS))
        self._flying = bool(now.of_kind(pieces, "air"))

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        chosen = ((space, next(filter(self._legal, paths), None)) for space, paths in sorted(self._ways.items()))
        return {space: self._target(path) for space, path in chosen if path}

    def refusal(self, space: Space) -> Refusal:
        now = self._now
        if space == self._start[-1]:
            return refuse("They are there already")
        path = next(iter(self._ways.get(space, ())), None) or self._straight_to(space)
        found = legality.refusal(now, self._pieces, path, raid=self._mode == RAID) if path else None
        return found or refuse(f"No way leads to {now.name(space)}", "AA-MOV-1")

    def via(self, waypoints: Sequence[Space]) -> Targets:
        reach = self
        for space in waypoints:
            if space in reach.lit:
                reach = Reach(self._now, self._pieces, self._mode, reach.lit[space].path)
        return reach

    def detour(self, space: Space) -> Path | None:
        """A way there that is safer than the lit one, and within this move."""
        risk = self._risk(self.lit[space].path)
        safer = sorted((path for path in self._ways[space] if risk and self._risk(path) < risk), key=self._risk)
        return next(filter(self._legal, safer), None)

    def tip(self, space: Space) -> Tip:
        now, path = self._now, self.lit[space].path
        party = legality.party(now, self._pieces, path)
        ground, lines, rules = now.of_kind(party, *legality.GROUND), [], []
        verb = "Attack" if now.attacking and now.is_hostile(space) else "Move to"
        if self._mode == RAID:
            verb = "Raid"
        if ground and now.is_sea(space):
            ships = sorted(set(transports.berths(now, ground, space).values()))
            verb, rules = "Board in", ["AA-TRN-1"]
            lines.append(f"{now.listed(ground)} onto {now.listed(now.on_map(ships))}")
        elif ground and now.is_sea(path[1]):
            rules += ["LCR-1", "LCR-4"]
            lines.append(f"{now.listed(party)}, over {now.name(path[1])}")
        elif ground and (overrun := [now.name(each) for each in path[1:-1] if now.is_hostile(each)]):
            rules.append("AA-MOV-4")
            lines.append(f"Blitzes through {', '.join(overrun)}")
        if len(path) > 2 and not lines:
            lines.append(f"By way of {', '.join(map(now.name, path[1:-1]))}")
        if now.is_neutral(space):
            rules.append("AA-MOV-6")
            lines.append(f"Entering a neutral costs {now.options.neutral_fee} IPC")
        if verb == "Attack" and ground and any(map(now.is_sea, path)):
            lines.append("There is no retreat from a landing (AA-AMP-3)")
        warnings = [mines.warning(now, party, path), self._flak_warning(path)]
        if any(warnings):
            lines += self._way_round(space)
        rules += mines.clauses(self._mines(path))
        sheet = preview.with_move(now, party, path) if verb == "Attack" and now.is_defended(space) else None
        return Tip(f"{verb} {now.name(space)}", tuple(lines), tuple(filter(None, warnings)), tuple(rules), sheet)

    @cached_property
    def _ways(self) -> dict[Space, list[Path]]:
        """The paths worth judging to each area, the preferred first."""
        now, pieces = self._now, self._pieces
        longest = max(landing_craft.TRIP, *(now.moves_left(piece) for piece in pieces))
        ways: dict[Space, list[Path]] = {}
        safest: dict[Space, int] = {}
        front = [self._start]
        for _ in range(longest + 1 - len(self._start)):
            longer = [(*path, near) for path in front for near in now.map.neighbours(path[-1]) if near not in path]
            front = []
            for path in sorted(longer, key=self._preference):
                ways.setdefault(path[-1], []).append(path)
                risk = self._risk(path)
                if self._flying and path[-1] in now.layer(terms.FLAK):
                    risk += 1
                if risk < safest.get(path[-1], risk + 1) and not legality.refusal(now, pieces, path, final=False):
                    safest[path[-1]] = risk
                    front.append(path)
        for paths in ways.values():
            paths.sort(key=self._preference)
        return ways

    def _preference(self, path: Path) -> tuple[int, ...]:
        now = self._now
        order = (self._risk(path), len(path)) if self._mode == ROUND else (len(path), self._risk(path))
        if not self._exposed:
            return order
        # Troops rather march than sail, and take what they can on the way.
        return *order, any(map(now.is_sea, path[1:-1])), -sum(map(now.is_hostile, path[1:-1]))

    def _mines(self, path: Path) -> list[int]:
        return mines.dice_on(self._now, path) if self._exposed else []

    def _guns(self, path: Path) -> list[Space]:
        return aircraft.overflown_guns(self._now, path) if self._flying else []

    def _risk(self, path: Path) -> int:
        """In sixths of a unit lost."""
        return len(self._guns(path)) + sum(self._mines(path))

    def _legal(self, path: Path) -> bool:
        return legality.refusal(self._now, self._pieces, path, raid=self._mode == RAID) is None

    def _target(self, path: Path) -> Target:
        now = self._now
        party = legality.party(now, self._pieces, path)
        action = Move(ids_of(party), path, raid=self._mode == RAID)
        label = "AA fire" if self._guns(path) else ""
        if dice := self._mines(path):
            label = counted(len(dice), "mine")
        style = "stop" if label else "move"
        if now.attacking and now.is_hostile(path[-1]):
            style = "attack"
        return Target(action, label, style, Fraction(len(path) - 1), path)

    def _flak_warning(self, path: Path) -> str:
        guns = self._guns(path)
        over = ", ".join(map(self._now.name, guns))
        return f"AA fire over {over}: {percent(1 - Fraction(5, 6) ** len(guns))} for each (AA-AAG-2)" if guns else ""

    def _way_round(self, space: Space) -> list[str]:
        now, direct = self._now, self.lit[space].path
        if safer := self.detour(space):
            return [f"Way round: by {', '.join(map(now.name, safer[1:-1]))}. Choose “{_WAY_ROUND}” in the panel"]
        if not self._exposed or now.is_sea(direct[0]):
            return []

        def onward(here: Space) -> list[Space]:
            near = (each for each in now.map.neighbours(here) if not (now.is_sea(each) or now.is_neutral(each)))
            return [each for each in near if not mines.dice_on(now, (here, each))]

        found = flood(direct[:1], onward, len(direct) - 1 + _LONGEST_DETOUR)
        if space not in found.costs:
            return []
        return [f"Way round, beyond this move: by {', '.join(map(now.name, found.path(space)[1:-1]))} (MIN-4)"]

    def _straight_to(self, goal: Space) -> Path:
        """The shortest way there in the units' own element, or failing that in any."""
        now, pieces = self._now, self._pieces
        afloat = bool(now.of_kind(pieces, "sea"))
        anywhere = bool(now.of_kind(pieces, "craft")) or len(now.of_kind(pieces, "air")) == len(pieces)

        def in_their_element(here: Space) -> list[Space]:
            return [near for near in now.map.neighbours(here) if anywhere or now.is_sea(near) == afloat]

        for onward in (in_their_element, now.map.neighbours):
            found = flood(self._start[-1:], onward)
            if goal in found.costs:
                return (*self._start[:-1], *found.path(goal))
        return ()
