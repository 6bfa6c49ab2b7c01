"""A movement phase: bridges first, then the attack's gathering, then every other unit in turn."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Target, Targets
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice, reach, sent
from efsdesk.opponent.efs.attacks import WORTH_IT, gather
from efsdesk.opponent.efs.best_hex import best_hex
from efsdesk.opponent.efs.bridges import for_supply, for_troops
from efsdesk.opponent.efs.survey import EfsSurvey, defense_of, is_bridge, is_nkvd, is_siege_gun
from efsdesk.opponent.hex.distances import FAR
from efsdesk.opponent.hex.easy import gather_attacks, unreserved
from efsdesk.opponent.hex.plan import AttackOrders
from efsdesk.opponent.hex.survey import has_room
from efsdesk.rules.efs import command, terms
from efsdesk.rules.efs.combat.cover import intact_lines
from efsdesk.rules.efs.situation import Situation
from efsdesk.rules.efs.special.garrisons import GARRISON
from efsdesk.rules.efs.special.strongpoints import BUILDER
from efsdesk.rules.efs.supply import served_from, trace
from efsdesk.rules.efs.terms import AXIS
from efsdesk.rules.hexwar.terrain import Quality

_GOOD_OVERRUN = 0.6
_DEPOT_TRIALS = 14


class March:
    """Each unit is thought about once in a phase."""

    def __init__(self, now: Situation, side: str) -> None:
        self.side, self.survey = side, EfsSurvey(now, side)
        self.settled: set[str] = set()
        self.supplied: set[Space] = set()
        self.orders: AttackOrders = {}
        self._planned = False
        self.attack_follows = now.phase.kind == ("movement" if side == AXIS else "motorized")

    def follow(self, now: Situation, orders: AttackOrders, moved: Iterable[str]) -> None:
        """Take up a phase whose attacks were planned elsewhere, with the units that have not `moved`."""
        if not self._planned:
            self.survey, self.orders, self._planned = EfsSurvey(now, self.side), orders, True
            self.settled.update(moved)

    def next(self, now: Situation, waiting: Sequence[str]) -> Advice | None:
        if advice := self.bridge(now, waiting):
            return advice
        pieces = [now.pieces[id] for id in waiting if id not in self.settled]
        pieces = [piece for piece in pieces if terms.SPENT not in piece.notes]
        if not self._planned:
            self.survey, self._planned = EfsSurvey(now, self.side), True
            self.orders = self._gathered(now, pieces) if self.attack_follows else {}
        for piece in sorted(pieces, key=lambda piece: self._precedence(now, piece)):
            self.settled.add(piece.id)
            move = self._to_attack if piece.id in self.orders else self._to_best_hex
            if advice := move(now, piece):
                return advice
        for piece in _bridges(now, waiting):
            if advice := for_supply(now, piece, reach(now, [piece])):
                return advice
        return None

    def bridge(self, now: Situation, waiting: Sequence[str]) -> Advice | None:
        """The last move of a side's turn leaves its bridges for supply."""
        for piece in _bridges(now, waiting):
            if piece.id not in self.settled:
                self.settled.add(piece.id)
                if self.attack_follows and (advice := for_troops(now, piece, reach(now, [piece]))):
                    return advice
        return None

    def _precedence(self, now: Situation, piece: Piece) -> tuple[bool, bool, int, int]:
        """Troops nearest the enemy choose first, and what follows them comes last."""
        profile = now.profile(piece)
        away = FAR if piece.space is None else self.survey.away(piece.space)
        follows = profile.supply or profile.hq or profile.artillery
        return follows, piece.id not in self.orders, away, -defense_of(now, piece)

    def _gathered(self, now: Situation, pieces: list[Piece]) -> AttackOrders:
        survey, supply, reaches = self.survey, trace(now, self.side), {}
        movable = {piece.id for piece in pieces}
        for piece in now.placed(self.side):
            space, away = where(piece), survey.away(where(piece))
            alone = len(now.troops(space, self.side)) == 1
            last_guard = space in survey.kept and away <= 6 and (alone or not survey.presses)
            assaults = now.values(piece).attack and not now.profile(piece).artillery and GARRISON not in piece.marks
            if assaults and away <= 9:
                lit = reach(now, [piece]) if piece.id in movable and not last_guard else {}
                reaches[piece.id] = [space, *(s for s in lit if survey.away(s) == 1 and supply.would_reach(s))]
        return gather_attacks(reaches, sorted(now.held(survey.enemy)), partial(gather, survey, now), WORTH_IT)

    def _to_attack(self, now: Situation, piece: Piece) -> Advice | None:
        space, target = self.orders[piece.id]
        if space == piece.space:
            return None
        lit = reach(now, [piece])
        # Those who should make room may find no HQ left to activate them.
        if space not in lit or (now.phase.kind == "motorized" and not has_room(now, space, [piece])):
            return self._to_best_hex(now, piece)
        return sent(now, piece, lit, space, f"to attack {now.board.title(target)}")

    def _to_best_hex(self, now: Situation, piece: Piece) -> Advice | None:
        if self._sited(now, piece):
            return None
        if advice := self._overrun(now, piece) or self._stiffen(now, piece):
            return advice
        ways = reach(now, [piece])
        if now.phase.kind == "movement" and (piece.space is None or self.survey.away(piece.space) > 4):
            ways = {**reach(now, [piece], "rail"), **reach(now, [piece], "strategic"), **ways}
        if now.profile(piece).supply and (space := self._depot_site(now, piece, ways)) is not None:
            return sent(now, piece, ways, space, "to supply an attack")
        spaces = unreserved(piece, ways, self.orders, self.settled)
        best = best_hex(self.survey, now, piece, spaces, {target for _, target in self.orders.values()})
        return best and sent(now, piece, ways, best.space, best.why)

    def _depot_site(self, now: Situation, depot: Piece, ways: Mapping[Space, Target]) -> Space | None:
        """A hex from which it reaches the best attack that has no ASP yet, or most of it."""
        launches: dict[Space, set[Space]] = {}
        for space, target in self.orders.values():
            launches.setdefault(target, set()).add(space)
        spaces = list(ways) if depot.space is None else [*ways, depot.space]
        for target in sorted(launches.keys() - self.supplied, key=lambda t: (-self.survey.wanted.get(t, 0), t)):
            near = sorted(spaces, key=lambda s: (abs(now.grid.distance(s, target) - 3), s))[:_DEPOT_TRIALS]
            served = {s: len(launches[target] & served_from(now, replace(depot, space=s)).keys()) for s in near}
            best = max(near, key=lambda s: (served[s], min(3, self.survey.away(s))), default=None)
            if best is not None and 2 * served[best] > len(launches[target]):
                self.supplied.add(target)
                return best
        return None

    def _sited(self, now: Situation, piece: Piece) -> bool:
        """A builder stays to finish, and a siege gun with a target in range stays to deploy (SHA-2)."""
        return BUILDER in piece.marks or (is_siege_gun(now, piece) and has_target(self.survey, now, piece))

    def _overrun(self, now: Situation, piece: Piece) -> Advice | None:
        if piece.space is None or not now.profile(piece).motorized:
            return None
        busy = {*self.settled, *self.orders}
        mates = [mate for mate in now.troops(piece.space, self.side) if can_overrun(now, mate) and mate.id not in busy]
        return overrun(self.survey, now, [piece, *mates])

    def _stiffen(self, now: Situation, piece: Piece) -> Advice | None:
        """NKV-1 holds a threatened city that has other troops to bleed."""
        if not is_nkvd(now, piece):
            return None

        def need(space: Space) -> float:
            troops = [other for other in now.troops(space, self.side) if other.id != piece.id]
            useful = Quality.SETTLEMENT in now.terrain.at(space) and troops and not command.paralysed(now, space)
            if not (useful and has_room(now, space, [piece])) or any(is_nkvd(now, other) for other in troops):
                return 0
            return self.survey.threat.get(space, 0) * (1 + 2 * self.survey.kept.get(space, 0))

        lit = reach(now, [piece])
        space = max(lit, key=need, default=None)
        if space is None or need(space) <= (0 if piece.space is None else need(piece.space)):
            return None
        return sent(now, piece, lit, space, "to forbid a retreat from it")


def _bridges(now: Situation, ids: Sequence[str]) -> list[Piece]:
    return [now.pieces[id] for id in ids if is_bridge(now, now.pieces[id])]


def can_overrun(now: Situation, piece: Piece) -> bool:
    return now.profile(piece).motorized and terms.SPENT not in piece.notes


def overrun(survey: EfsSurvey, now: Situation, stack: Sequence[Piece]) -> Advice | None:
    if not survey.presses or survey.away(where(stack[0])) > 5:
        return None
    found = now.scenario.rules.pick_up(now, [unit.id for unit in stack], "overrun")
    if not isinstance(found, Targets):
        return None
    for space, target in found.lit.items():
        sheet = found.tip(space).worksheet
        chance = sum(p for result, p in sheet.chances.items() if result.startswith("S")) if sheet else 0
        launch = target.path[-2]
        # OVR-9: a failure ends the move there.
        if chance >= _GOOD_OVERRUN and has_room(now, launch, stack) and trace(now, survey.side).would_reach(launch):
            return Advice(target.action, f"Overrun {now.board.title(space)}: {float(chance):.0%} to succeed")
    return None


def has_target(survey: EfsSurvey, now: Situation, gun: Piece) -> bool:
    """Whether a siege gun can reach something worth its fire from where it stands."""
    near = [] if gun.space is None else now.grid.within(gun.space, now.profile(gun).range)
    enemies = [space for space in near if space in now.held(survey.enemy)]
    if gun.side != AXIS:
        return bool(enemies) or (gun.space is not None and survey.away(gun.space) <= now.profile(gun).range + 2)
    lined = intact_lines(now)
    return any(Quality.CITY in now.terrain.at(s) or s in now.works(survey.enemy) or s in lined for s in enemies)
