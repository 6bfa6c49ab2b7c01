"""A movement phase: bridges first, then the attack's gathering, then every other unit in turn."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Action
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Target, Targets
from efsdesk.engine.state import Piece
from efsdesk.opponent.advice import Advice
from efsdesk.opponent.efs.assaults import WORTH_IT, gather
from efsdesk.opponent.efs.crossings import bridging, feeding
from efsdesk.opponent.efs.posts import Post, best_post
from efsdesk.opponent.efs.survey import Survey, weight
from efsdesk.opponent.field import FAR, Orders, gatherings
from efsdesk.opponent.offers import reach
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
        self.side, self.survey = side, Survey(now, side)
        self.settled: set[str] = set()
        self.supplied: set[Space] = set()
        self.orders: Orders | None = None
        self.attack_follows = now.phase.kind == ("movement" if side == AXIS else "motorized")

    def next(self, now: Situation, waiting: tuple[str, ...]) -> Advice | None:
        if advice := self.bridge(now, waiting):
            return advice
        pieces = [
            now.pieces[id] for id in waiting if id not in self.settled and terms.SPENT not in now.pieces[id].notes
        ]
        if self.orders is None:
            self.survey = Survey(now, self.side)
            self.orders = self._gathered(now, pieces) if self.attack_follows else {}
        for piece in sorted(pieces, key=lambda piece: self._precedence(now, piece)):
            self.settled.add(piece.id)
            if advice := self._to_attack(now, piece) if piece.id in self.orders else self._to_post(now, piece):
                return advice
        return next(filter(None, (feeding(now, piece, reach(now, [piece])) for piece in _bridges(now, waiting))), None)

    def bridge(self, now: Situation, waiting: Sequence[str]) -> Advice | None:
        """The last move of a side's turn leaves its bridges for supply."""
        for piece in _bridges(now, waiting):
            if piece.id not in self.settled:
                self.settled.add(piece.id)
                if self.attack_follows and (advice := bridging(now, piece, reach(now, [piece]))):
                    return advice
        return None

    def _precedence(self, now: Situation, piece: Piece) -> tuple[bool, bool, int, int]:
        """Troops nearest the enemy choose first, and what follows them comes last."""
        profile = now.profile(piece)
        away = FAR if piece.space is None else self.survey.away(piece.space)
        return (
            profile.supply or profile.hq or profile.artillery,
            piece.id not in (self.orders or ()),
            away,
            -weight(now, piece),
        )

    def _gathered(self, now: Situation, pieces: list[Piece]) -> Orders:
        survey, supply, reaches = self.survey, trace(now, self.side), {}
        movable = {piece.id for piece in pieces}
        for piece in now.placed(self.side):
            profile, space = now.profile(piece), where(piece)
            last_guard = (
                space in survey.kept
                and survey.away(space) <= 6
                and (not survey.presses or len(now.troops(space, self.side)) == 1)
            )
            if (
                now.values(piece).attack
                and not profile.artillery
                and survey.away(space) <= 9
                and GARRISON not in piece.marks
            ):
                lit = reach(now, [piece]) if piece.id in movable and not last_guard else {}
                reaches[piece.id] = [space, *(s for s in lit if survey.away(s) == 1 and supply.would_reach(s))]
        return gatherings(reaches, sorted(now.held(survey.enemy)), partial(gather, survey, now), WORTH_IT)

    def _to_attack(self, now: Situation, piece: Piece) -> Advice | None:
        assert self.orders is not None
        space, target = self.orders[piece.id]
        lit = {} if space == piece.space else reach(now, [piece])
        # Those who should make room may find no HQ left to activate them.
        crowd = [piece, *now.troops(space, self.side)] if now.phase.kind == "motorized" else []
        if space not in lit or now.stacking(crowd) > now.charts.stacking_limit:
            return None if space == piece.space else self._to_post(now, piece)
        return Advice(
            lit[space].action, f"{now.name(piece)} to {now.board.title(space)}, to attack {now.board.title(target)}"
        )

    def _to_post(self, now: Situation, piece: Piece) -> Advice | None:
        if self._sited(now, piece):
            return None
        if advice := self._overrun(now, piece) or self._stiffen(now, piece):
            return advice
        ways = reach(now, [piece])
        if now.phase.kind == "movement" and (piece.space is None or self.survey.away(piece.space) > 4):
            ways = {**reach(now, [piece], "rail"), **reach(now, [piece], "strategic"), **ways}
        if now.profile(piece).supply and (space := self._depot_site(now, piece, ways)) is not None:
            return (
                None
                if space == piece.space
                else _advised(now, piece, ways[space].action, Post(0, space, "to supply an attack"))
            )
        # Hexes kept for an attack must have room when its units arrive.
        kept = {space for id, (space, _) in (self.orders or {}).items() if id not in self.settled}
        spaces = [space for space in ways if space not in kept]
        if piece.space is not None:
            spaces.append(piece.space)
        post = best_post(self.survey, now, piece, spaces, {target for _, target in (self.orders or {}).values()})
        return (
            None if post is None or post.space == piece.space else _advised(now, piece, ways[post.space].action, post)
        )

    def _depot_site(self, now: Situation, depot: Piece, ways: Mapping[Space, Target]) -> Space | None:
        """A hex from which it reaches the best attack that has no ASP yet, or most of it."""
        stands: dict[Space, set[Space]] = {}
        for space, target in (self.orders or {}).values():
            stands.setdefault(target, set()).add(space)
        spaces = list(ways) if depot.space is None else [*ways, depot.space]
        for target in sorted(stands.keys() - self.supplied, key=lambda t: (-self.survey.wanted.get(t, 0), t)):
            near = sorted(spaces, key=lambda s: (abs(now.grid.distance(s, target) - 3), s))[:_DEPOT_TRIALS]
            served = {s: len(stands[target] & served_from(now, replace(depot, space=s)).keys()) for s in near}
            best = max(near, key=lambda s: (served[s], min(3, self.survey.away(s))), default=None)
            if best is not None and 2 * served[best] > len(stands[target]):
                self.supplied.add(target)
                return best
        return None

    def _sited(self, now: Situation, piece: Piece) -> bool:
        """A builder stays to finish, and a siege gun with a target in range stays to deploy (SHA-2)."""
        return BUILDER in piece.marks or (
            now.profile(piece).artillery and bool(now.profile(piece).flip) and has_target(self.survey, now, piece)
        )

    def _overrun(self, now: Situation, piece: Piece) -> Advice | None:
        if piece.space is None or not now.profile(piece).motorized:
            return None
        mates = [
            p
            for p in now.troops(piece.space, self.side)
            if now.profile(p).motorized and p.id not in {*self.settled, *(self.orders or ())}
        ]
        return overrun(self.survey, now, [piece, *(mate for mate in mates if terms.SPENT not in mate.notes)])

    def _stiffen(self, now: Situation, piece: Piece) -> Advice | None:
        """NKV-1 holds a threatened city that has other troops to bleed."""
        if "nkvd" not in now.unit(piece).traits:
            return None

        def need(space: Space) -> float:
            troops = [other for other in now.troops(space, self.side) if other.id != piece.id]
            useful = Quality.SETTLEMENT in now.terrain.at(space) and troops and not command.paralysed(now, space)
            roomy = now.stacking([piece, *troops]) <= now.charts.stacking_limit
            if not (useful and roomy) or any("nkvd" in now.unit(other).traits for other in troops):
                return 0
            return self.survey.threat.get(space, 0) * (1 + 2 * self.survey.kept.get(space, 0))

        lit = reach(now, [piece])
        space = max(lit, key=need, default=None)
        if space is None or need(space) <= (0 if piece.space is None else need(piece.space)):
            return None
        return _advised(now, piece, lit[space].action, Post(0, space, "to forbid a retreat from it"))


def _bridges(now: Situation, ids: Sequence[str]) -> list[Piece]:
    return [now.pieces[id] for id in ids if now.unit(now.pieces[id]).type == "bridge"]


def overrun(survey: Survey, now: Situation, stack: Sequence[Piece]) -> Advice | None:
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
        there = [piece for piece in now.troops(launch, survey.side) if piece not in stack]
        roomy = now.stacking([*stack, *there]) <= now.charts.stacking_limit
        if chance >= _GOOD_OVERRUN and roomy and trace(now, survey.side).would_reach(launch):
            return Advice(target.action, f"Overrun {now.board.title(space)}: {float(chance):.0%} to succeed")
    return None


def has_target(survey: Survey, now: Situation, gun: Piece) -> bool:
    """Whether a siege gun can reach something worth its fire from where it stands."""
    near = [] if gun.space is None else now.grid.within(gun.space, now.profile(gun).range)
    enemies = [space for space in near if space in now.held(survey.enemy)]
    if gun.side != AXIS:
        return bool(enemies) or (gun.space is not None and survey.away(gun.space) <= now.profile(gun).range + 2)
    lined = intact_lines(now)
    return any(Quality.CITY in now.terrain.at(s) or s in now.works(survey.enemy) or s in lined for s in enemies)


def _advised(now: Situation, piece: Piece, action: Action, post: Post) -> Advice:
    return Advice(action, f"{now.name(piece)} to {now.board.title(post.space)}, {post.why}")
