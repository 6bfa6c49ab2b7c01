"""Picking up units: the hexes that light up, what is said over them, and the move itself."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Target, Targets, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import control, railways, resources, stacking, supply, terms
from efsdesk.rules.europa.engineers import crews, field_work, regauging
from efsdesk.rules.europa.movement import overrun
from efsdesk.rules.europa.movement.router import Route, Router
from efsdesk.rules.europa.movement.ways import GAITS, Administrative, Regauging, Train, Walk, rail_load
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import foe, mp
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.words import counted


class Reach(Targets):
    """Where pieces can all go. They follow the slowest one's route where they can.

    A move's action holds its waypoints and its end; the referee finds the same routes again from those.
    A move that ends in an enemy hex is an overrun.
    """

    def __init__(self, routers: Sequence[Router], mode: str, waypoints: tuple[Space, ...] = ()) -> None:
        self.routers, self.mode, self.waypoints = routers, mode, waypoints
        self.gait, self.now = routers[0].gait, routers[0].now
        self.pieces = self.gait.party
        self.hint = "Choose a lit hex. Its number is the MPs that would be left."
        if isinstance(self.gait, Regauging):
            self.hint = "Drag along the track, or click where to stop. Each number is the MPs that would be left."
        self.confirm = crews.would_lose_work(self.now, self.pieces, "moves")

    @cached_property
    def lit(self) -> Mapping[Space, Target]:
        ids, found = tuple(piece.id for piece in self.pieces), {}
        for space, routes in self.plans.items():
            router, route = self._slowest(routes)
            found[space] = Target(
                Move(ids, space, self.waypoints, self.mode),
                label=mp(router.left - route.cost.ticks),
                style="overrun" if space in self.gait.enemies else self.gait.style,
                cost=terms.in_mp(route.cost.ticks),
                path=route.hexes,
            )
        return found

    @cached_property
    def plans(self) -> dict[Space, list[Route]]:
        """Each piece's route to each hex that can be reached."""
        overruns = {space: found for space, found in self._overruns.items() if not isinstance(found, Refusal)}
        return self._walks | overruns

    def refusal(self, space: Space) -> Refusal:
        if isinstance(refused := self._overruns.get(space), Refusal):
            return refused
        router = next((r for r in self.routers if space not in r.reachable), self.routers[0])
        refusal = router.refusal(space)
        alone = not any(space in r.reachable for r in self.routers)
        return refusal if alone else Refusal(f"{self.now.name(router.piece)}: {refusal.text}", refusal.rules)

    def via(self, waypoints: Sequence[Space]) -> "Reach":
        reach = self
        for space in waypoints:
            if space not in reach._walks:
                break
            onward = [Router(r.gait, route) for r, route in zip(reach.routers, reach._walks[space], strict=True)]
            reach = Reach(onward, self.mode, (*reach.waypoints, space))
        return reach

    def tip(self, space: Space) -> Tip:
        now, (router, route) = self.now, self._slowest(self.plans[space])
        rules = [*self.gait.rules, *route.cost.rules, *router.allowance_rules]
        title = f"{now.board.title(space)} · {mp(route.cost.ticks)} of {mp(router.left)} MP"
        lines, sheet = [], None
        if space in self.gait.enemies:
            title, sheet = f"Overrun {title}", overrun.worksheet(now, self.pieces, route.hexes[-2], space)
            rules += ["EU-OVR-2", *sheet.rules] if sheet.rules else []
        elif isinstance(self.gait, Regauging):
            lines.append(f"Regauges {counted(len(_to_regauge(self.gait, route)), 'hex')}")
        elif isinstance(self.gait, Train):
            load, left = rail_load(now, self.pieces), railways.capacity_left(now, self.gait.side)
            lines.append(f"Uses {figure(load)} of the {figure(left)} REs of capacity left")
        return Tip(title, tuple(lines), tuple(self._warnings(space)), tuple(dict.fromkeys(rules)), sheet)

    def _warnings(self, space: Space) -> Iterator[str]:
        now, side = self.now, self.gait.side
        others = [piece for piece in now.troops(space, side) if piece not in self.pieces]
        if not stacking.fits(now, space, [*self.pieces, *others]):
            yield f"Overstacked: the hex holds {stacking.described(now, space)} (EU-STK-1)"
        if now.owner(space) == side and space not in self.gait.zoc and not supply.net(now, side).reaches(space):
            yield "No supply line reaches it (EU-SUP-2)"

    @cached_property
    def _walks(self) -> dict[Space, list[Route]]:
        shared = set(self.routers[0].reachable).intersection(*(router.reachable for router in self.routers[1:]))
        found = {}
        for space in sorted(shared):
            own = [router.route(space) for router in self.routers]
            leader, lead = self._slowest(own)
            onward = lead.hexes[len(leader.before.hexes) - 1 :]
            followed = [lead if router is leader else router.follow(onward) for router in self.routers]
            # A crew must keep together, or each would pay half for work done alone.
            if all(followed) or not isinstance(self.gait, Regauging):
                found[space] = [route or alone for route, alone in zip(followed, own, strict=True)]
        return found

    @cached_property
    def _overruns(self) -> dict[Space, list[Route] | Refusal]:
        """For each enemy hex beside the move, the cheapest overrun, or why the cheapest approach gives none."""
        if type(self.gait) is not Walk:
            return {}
        here = [router.before for router in self.routers]
        approaches = sorted([here, *self._walks.values()], key=lambda routes: routes[0].cost.ticks)
        found: dict[Space, list[Route] | Refusal] = {}
        for approach in approaches:
            for target in sorted(self.gait.enemies.intersection(self.now.grid.neighbours(approach[0].hexes[-1]))):
                best, tried = found.get(target), overrun.routes(self.routers, approach, target)
                if best is None or (isinstance(tried, list) and _dearer(best, tried)):
                    found[target] = tried
        return found

    def _slowest(self, routes: Sequence[Route]) -> tuple[Router, Route]:
        return min(zip(self.routers, routes, strict=True), key=lambda pair: pair[0].left - pair[1].cost.ticks)


def _dearer(best: list[Route] | Refusal, tried: list[Route]) -> bool:
    return isinstance(best, Refusal) or best[0].cost.ticks > tried[0].cost.ticks


def _to_regauge(gait: Walk, route: Route) -> list[Space]:
    return [space for space in dict.fromkeys(route.hexes) if regauging.foreign(gait.now, gait.side, space)]


def immobile(now: Situation, piece: Piece) -> Refusal | None:
    """Why a unit on the map cannot move in any way now."""
    if not now.acting(piece.side, terms.MOVEMENT, terms.EXPLOITATION):
        return refuse("Units move in their own side's movement and exploitation phases", "EU-SEQ-2")
    if now.phase == terms.EXPLOITATION and not now.profile(piece).motorized:
        return refuse(f"{now.name(piece)} is not c/m, so it cannot exploit", "EU-SEQ-4")
    if not now.allowance(piece):
        return refuse(f"{now.name(piece)} has an MA of 0", "EU-MOV-1", "EU-MOV-2")
    return None if now.left(piece) else refuse(f"{now.name(piece)} has no MPs left", "EU-MOV-1")


def reach(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Reach | Refusal:
    """Once a move has begun as administrative, an ordinary drag goes on with it."""
    if not mode and all(terms.ADMINISTRATIVE in piece.marks for piece in pieces):
        mode = "administrative"
    return _reach(now, tuple(pieces), mode)


@cached
def _reach(now: Situation, pieces: tuple[Piece, ...], mode: str) -> Reach | Refusal:
    if len({(piece.space, piece.side) for piece in pieces}) > 1 or pieces[0].space is None:
        return refuse("Units that move together start in one hex", "EU-MOV-1")
    if refusal := next(filter(None, (immobile(now, piece) for piece in pieces)), None):
        return refusal
    space = where(pieces[0])
    if space in now.layer(terms.GUARDED) and len(now.troops(space, pieces[0].side)) == len(pieces):
        return refuse("A unit must stay here, because a train has passed through the enemy's ZOC", "EU-RAI-4")
    gaits = [GAITS[mode](now, piece, pieces) for piece in pieces]
    return next(filter(None, (gait.forbidden() for gait in gaits)), None) or Reach([*map(Router, gaits)], mode)


def offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    def offer(label: str, party: Sequence[Piece], mode: str, detail: str, group: str = "") -> Offer:
        found = reach(now, party, mode)
        if isinstance(found, Reach) and found.lit:
            return Offer(label, targets=found, detail=detail, group=group)
        nowhere = refuse("It has nowhere to go that way", *GAITS[mode].rules)
        return Offer(label, refusal=found if isinstance(found, Refusal) else nowhere, group=group)

    yield offer("Move administratively", pieces, "administrative", "½ MP a hex, away from the enemy (EU-MOV-5)")
    yield offer("Move by rail", pieces, "rail", "")
    crew = [piece for piece in pieces if crews.is_railroad_engineer(now, piece)]
    if lead := min(crew, key=lambda piece: isinstance(reach(now, [piece], "regauge"), Refusal), default=None):
        cost, group = regauging.cost(now, where(lead)), field_work.RAILWAY_WORK
        alone = offer(f"Regauge along the line: +{mp(cost)} MP a hex", [lead], "regauge", "", group)
        yield alone
        for other in () if alone.refusal else now.troops(where(lead), lead.side):
            if other.id != lead.id and crews.is_railroad_engineer(now, other):
                label = f"Regauge along the line quickly, with {now.name(other)}: +{mp(cost // 2)} MP a hex"
                yield offer(label, [lead, other], "regauge", "", group)


def move_refusal(now: Situation, move: Move) -> Refusal | None:
    if not move.pieces or move.mode not in GAITS:
        return Refusal("A move needs units and a hex")
    found = reach(now, [now.pieces[id] for id in move.pieces], move.mode)
    if isinstance(found, Refusal):
        return found
    # A waypoint in an enemy hex ends the list, as it does on the map.
    for space in move.via:
        if space not in found.plans:
            return found.refusal(space)
        found = found.via([space])
    return None if move.to in found.plans else found.refusal(move.to)


def make_move(play: Play, move: Move) -> None:
    now, end = play.now, move.to
    found = reach(play.seen, [now.pieces[id] for id in move.pieces], move.mode)
    assert isinstance(found, Reach)
    for space in move.via:
        found = found.via([space])
    gait, routes, side = found.gait, found.plans[end], found.gait.side
    what = "Overrun of" if end in gait.enemies else f"{gait.noun} to"
    quick = ("EU-CON-6",) * (isinstance(gait, Regauging) and crews.is_quick(now, found.pieces))
    text = f"{what} {now.board.title(end)}, {mp(max(r.cost.ticks for r in routes))} MP: {now.names(found.pieces)}"
    play.log(text, *gait.rules, *quick, space=end)
    overrun.remove_victims(play, side, end)
    marks = [terms.MOVED]
    if isinstance(gait, Train):
        marks.append(terms.RAILED)
        railways.use_capacity(play, rail_load(now, found.pieces))
        play.paint(terms.GUARDED, {space: 1 for space in routes[0].hexes if space in now.zoc(foe(side))})
    elif isinstance(gait, Regauging):
        for space in _to_regauge(gait, routes[0]):
            regauging.convert(play, space)
    elif isinstance(gait, Administrative):
        marks.append(terms.ADMINISTRATIVE)
    for piece, route in zip(found.pieces, routes, strict=True):
        carried = resources.load(play.now, piece)
        notes = {terms.SPENT: piece.notes.get(terms.SPENT, 0) + route.cost.ticks, terms.LOAD: carried or None}
        play.put(play.piece(piece.id).marked(*marks).noted(notes))
        play.update(piece.id, trail=(*piece.trail[:-1], *route.hexes) if terms.MOVED in piece.marks else route.hexes)
        control.enter(play, piece.id, route.hexes[1:], carried)
