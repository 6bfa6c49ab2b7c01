"""Picking up units: the hexes that light up, what is said over them, and the move itself."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.position import where
from efsdesk.engine.prompts import Offer, Tip
from efsdesk.engine.state import Piece
from efsdesk.engine.wording import counted
from efsdesk.engine.worksheet import figure
from efsdesk.rules.europa import control, railways, resources, stacking, supply, terms
from efsdesk.rules.europa.engineers import crews, field_work, regauging
from efsdesk.rules.europa.engineers.along_the_line import Regauging
from efsdesk.rules.europa.movement import overrun
from efsdesk.rules.europa.movement.allowance import WAYS, Mover, mode_of, movers_of
from efsdesk.rules.europa.movement.step_costs import leg_into
from efsdesk.rules.europa.movement.ways import Administrative, Train, Walk, rail_load
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import foe, mp
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.movement.moves import having_taken
from efsdesk.rules.hexwar.movement.reach import BasicReach
from efsdesk.rules.hexwar.movement.router import Route, Router, routers_for


class Reach(BasicReach[Mover]):
    """A move that ends in an enemy hex is an overrun."""

    def __init__(self, routers: Sequence[Router[Mover]], mode: str = "", waypoints: tuple[Space, ...] = ()) -> None:
        super().__init__(routers, mode, waypoints)
        self.way, self.now, self.enemies = routers[0].mover.way, routers[0].mover.now, routers[0].enemies
        self.hint = "Choose a lit hex. Its number is the MPs that would be left."
        if isinstance(self.way, Regauging):
            self.hint = "Drag along the track, or click where to stop. Each number is the MPs that would be left."
        self.confirm = crews.would_lose_work(self.now, self.pieces, "moves")

    def hexes(self) -> Iterable[Space]:
        return self._plans

    def routes(self, space: Space) -> list[Route]:
        return self._plans[space]

    def slowest(self, space: Space) -> tuple[Router[Mover], Route]:
        """By the routes that they would take together."""
        routes = self._plans[space]
        if len(routes) == 1:
            return self.routers[0], routes[0]
        return min(zip(self.routers, routes, strict=True), key=lambda pair: pair[0].slack(pair[1]))

    def style(self, router: Router[Mover], route: Route) -> str:
        return "overrun" if route.path[-1] in self.enemies else self.way.style

    def refusal(self, space: Space) -> Refusal:
        refused = self._overruns.get(space)
        return refused if isinstance(refused, Refusal) else super().refusal(space)

    def tip(self, space: Space) -> Tip:
        now, (router, route) = self.now, self.slowest(space)
        rules = [*self.way.rules, *route.rules, *router.mover.allowance.rules]
        title = f"{now.board.title(space)} · {mp(route.cost)} of {mp(router.mover.budget)} MP"
        lines, sheet = [], None
        if space in self.enemies:
            title, sheet = f"Overrun {title}", overrun.worksheet(now, self.pieces, route.path[-2], space)
            rules += overrun.strength_rules(sheet)
        elif isinstance(self.way, Regauging):
            lines.append(f"Regauges {counted(len(_to_regauge(self.way, route)), 'hex')}")
        elif isinstance(self.way, Train):
            load, left = rail_load(now, self.pieces), railways.capacity_left(now, self.way.side)
            lines.append(f"Uses {figure(load)} of the {figure(left)} REs of capacity left")
        return Tip(title, tuple(lines), tuple(self._warnings(space)), tuple(dict.fromkeys(rules)), sheet)

    def _warnings(self, space: Space) -> Iterator[str]:
        now, side = self.now, self.way.side
        others = [piece for piece in now.troops(space, side) if piece not in self.pieces]
        if not stacking.fits(now, space, [*self.pieces, *others]):
            yield f"Overstacked: the hex holds {stacking.described(now, space)} (EU-STK-1)"
        if now.owner(space) == side and space not in now.zoc(foe(side)) and not supply.net(now, side).reaches(space):
            yield "No supply line reaches it (EU-SUP-2)"

    @cached_property
    def _plans(self) -> dict[Space, list[Route]]:
        """Each piece's route to each hex that can be reached."""
        overruns = {space: found for space, found in self._overruns.items() if not isinstance(found, Refusal)}
        return self._walks | overruns

    @cached_property
    def _walks(self) -> dict[Space, list[Route]]:
        found = {}
        for space in sorted(super().hexes()):
            routes = [router.routes[space] for router in self.routers]
            if len(routes) > 1 and any(route.path != routes[0].path for route in routes):
                routes = self.following(*super().slowest(space))
            # A crew must keep together, or each would pay half for work done alone.
            if not isinstance(self.way, Regauging) or routes[0].path == routes[-1].path:
                found[space] = routes
        return found

    @cached_property
    def _overruns(self) -> dict[Space, list[Route] | Refusal]:
        """For each enemy hex beside the move, the cheapest overrun, or why the cheapest approach gives none."""
        if type(self.way) is not Walk:
            return {}
        here = [router.before for router in self.routers]
        approaches = sorted([here, *self._walks.values()], key=lambda routes: routes[0].cost)
        found: dict[Space, list[Route] | Refusal] = {}
        for approach in approaches:
            for target in sorted(self.enemies.intersection(self.now.grid.neighbours(approach[0].path[-1]))):
                best, tried = found.get(target), overrun.routes(self.routers, approach, target)
                if best is None or (isinstance(tried, list) and _dearer(best, tried)):
                    found[target] = tried
        return found


def _dearer(best: list[Route] | Refusal, tried: list[Route]) -> bool:
    return isinstance(best, Refusal) or best[0].cost > tried[0].cost


def _to_regauge(way: Walk, route: Route) -> list[Space]:
    return [space for space in dict.fromkeys(route.path) if regauging.foreign(way.now, way.side, space)]


def reach(now: Situation, pieces: Sequence[Piece], mode: str = "") -> Reach | Refusal:
    return _reach(now, tuple(pieces), mode or mode_of(pieces))


@cached
def _reach(now: Situation, pieces: tuple[Piece, ...], mode: str) -> Reach | Refusal:
    movers = movers_of(now, pieces, mode)
    return movers if isinstance(movers, Refusal) else Reach(routers_for(movers, [_outset(m.way) for m in movers]), mode)


def _outset(way: Walk) -> Route:
    here, cost = where(way.piece), way.outset()
    return Route((here,)).then(leg_into(here, cost)) if cost.ticks else Route((here,))


def offers(now: Situation, pieces: Sequence[Piece]) -> Iterator[Offer]:
    def offer(label: str, party: Sequence[Piece], mode: str, detail: str, group: str = "") -> Offer:
        found = reach(now, party, mode)
        if isinstance(found, Reach) and found.lit:
            return Offer(label, targets=found, detail=detail, group=group)
        nowhere = refuse("It has nowhere to go that way", *WAYS[mode].rules)
        return Offer(label, refusal=found if isinstance(found, Refusal) else nowhere, group=group)

    yield offer("Move administratively", pieces, "administrative", "½ MP a hex, away from the enemy (EU-MOV-5)")
    yield offer("Move by rail", pieces, "rail", "")
    crew = [piece for piece in pieces if crews.is_railroad_engineer(now, piece)]
    if lead := min(crew, key=lambda piece: isinstance(reach(now, [piece], "regauge"), Refusal), default=None):
        cost, group = regauging.cost(now, where(lead)), field_work.RAILWAY_WORK
        alone = offer(f"Regauge along the line: +{mp(cost)} MP a hex", [lead], "regauge", "", group)
        yield alone
        if alone.refusal:
            return
        for other in now.troops(where(lead), lead.side):
            if other.id != lead.id and crews.is_railroad_engineer(now, other):
                label = f"Regauge along the line quickly, with {now.name(other)}: +{mp(cost // 2)} MP a hex"
                yield offer(label, [lead, other], "regauge", "", group)


def make_move(play: Play, move: Move) -> None:
    now, end = play.now, move.to
    found = reach(play.seen, [now.pieces[id] for id in move.pieces], move.mode)
    assert isinstance(found, Reach)
    found = found.via(move.via)
    way, routes, side = found.way, found.routes(end), found.way.side
    what = "Overrun of" if end in found.enemies else f"{way.noun} to"
    quick = ("EU-CON-6",) if isinstance(way, Regauging) and crews.is_quick(now, found.pieces) else ()
    text = f"{what} {now.board.title(end)}, {mp(max(r.cost for r in routes))} MP: {now.names(found.pieces)}"
    play.log(text, *way.rules, *quick, space=end)
    overrun.remove_victims(play, side, end)
    marks = [terms.MOVED]
    if isinstance(way, Train):
        marks.append(terms.RAILED)
        railways.use_capacity(play, rail_load(now, found.pieces))
        play.paint(terms.GUARDED, {space: 1 for space in routes[0].path if space in now.zoc(foe(side))})
    elif isinstance(way, Regauging):
        for space in _to_regauge(way, routes[0]):
            regauging.convert(play, space)
    elif isinstance(way, Administrative):
        marks.append(terms.ADMINISTRATIVE)
    for piece, route in zip(found.pieces, routes, strict=True):
        carried = resources.load(play.now, piece)
        if terms.MOVED not in piece.marks:
            # It may have spent MPs on work, and still have the trail of an earlier phase.
            play.update(piece.id, trail=())
        play.put(having_taken(play.piece(piece.id), route).marked(*marks).noted({terms.LOAD: carried or None}))
        control.enter(play, piece.id, route.path[1:], carried)
