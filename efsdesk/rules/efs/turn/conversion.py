"""Converting the gauge of railways (RAIL-6 to RAIL-8)."""

from collections.abc import Iterable, Sequence

from efsdesk.board import Space
from efsdesk.board.search import Found, flood
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.prompts import Sites, Target, Tip
from efsdesk.engine.steps import PhaseAction
from efsdesk.engine.wording import counted
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Play, Situation
from efsdesk.rules.efs.supply import trace
from efsdesk.rules.efs.terms import AXIS, MUD, PHASE, SNOW, foe
from efsdesk.rules.efs.turn.work_order import CONVERTING, out_of_order
from efsdesk.rules.hexwar.terrain import Quality

_PAID = PHASE + "conversion"
"""The layer of points spent on each hex in this phase."""


def unconvertible(now: Situation, side: str, space: Space, after: Space | None = None) -> Refusal | None:
    """RAIL-7. `after` is a hex that is taken to have been converted just before."""
    title, supply = now.board.title(space), trace(now, side)
    if Quality.RAILWAY not in now.terrain.routes_in(space) or now.right_gauge(space, side):
        return refuse(f"{title} has no track of the other gauge", "RAIL-7")
    if works := now.works(foe(side)).get(space):
        return refuse(f"The enemy {works.name} in {title} blocks the railway", works.blocks, "RAIL-7")
    if now.owner(space) != side:
        return refuse(f"This side does not own {title}", "RAIL-7")
    if space in now.uncontested(side):
        return refuse(f"{title} is in an uncontested enemy ZOC", "RAIL-7")
    heads = [
        n for n in _linked(now, space) if n == after or (n in supply.rail.hexes and n not in supply.tracer.dead_ends)
    ]
    if space in supply.sources or any(not supply.tracer.going.obstacles(head, space) for head in heads):
        return None
    return refuse(
        "An enemy fortified line blocks the railway" if heads else f"{title} does not extend the rail net", "RAIL-7"
    )


def points_left(now: Situation, sheet: str) -> int:
    return now.charts.rail.conversion - sum(int(paid) for s, paid in now.layer(_PAID).items() if now.sheet(s) == sheet)


def sites(now: Situation, side: str) -> Sites | Refusal:
    """A click on a hex converts the run of track up to it."""
    if refusal := out_of_order(now, side, CONVERTING, "RAIL-6"):
        return refusal
    runs = _runs(now, side)

    def judge(space: Space) -> Target | Refusal:
        if space not in runs.costs:
            return unconvertible(now, side, space) or refuse("Too far along the line", "RAIL-6")
        run = runs.path(space)
        cost = sum(_cost(now, side, s) for s in run)
        return _too_dear(now, side, run) or Target(
            ConvertTrack(space, tuple(run[-2::-1])), str(cost), "rail", path=tuple(run)
        )

    def tip(space: Space) -> Tip:
        run = runs.path(space)
        price = f"{counted(sum(_cost(now, side, s) for s in run), 'point')} of {points_left(now, now.sheet(space))}"
        return Tip(f"Convert {counted(len(run), 'hex')} up to {now.board.title(space)}", (price,), rules=("RAIL-6",))

    return Sites("Click a lit hex to convert the track up to it", runs.costs, judge, tip)


def within_reach(now: Situation, side: str) -> set[Space]:
    """The track that the side could convert in this Engineering phase or its next, if nothing moved until then."""
    if not now.acting(side, "engineering"):
        unspent = Play(now.scenario, now.state)
        unspent.paint(_PAID, dict.fromkeys(now.layer(_PAID)))
        now = unspent.now
    runs = _runs(now, side)
    return {space for space in runs.costs if not _too_dear(now, side, runs.path(space))}


def _runs(now: Situation, side: str) -> Found[Space]:
    """The ways along the track from each railhead."""
    net = trace(now, side).rail.hexes
    near = {n for space in net for n in (space, *_linked(now, space))}
    heads = [
        space for space in sorted(near) if not now.right_gauge(space, side) and not unconvertible(now, side, space)
    ]
    line_limit = now.charts.rail.conversion_per_line
    return flood(heads, lambda a: [b for b in _linked(now, a) if not unconvertible(now, side, b, a)], line_limit)


def regauge(play: Play, side: str, spaces: Iterable[Space]) -> None:
    play.paint(terms.CONVERTED, dict.fromkeys(spaces, terms.CONVERTED if side == AXIS else None))


def _linked(now: Situation, space: Space) -> list[Space]:
    return now.terrain.linked(space, Quality.RAILWAY)


def _cost(now: Situation, side: str, space: Space) -> int:
    return 2 if side == AXIS and now.weather_at(space) in (MUD, SNOW) else 1


def _too_dear(now: Situation, side: str, run: Sequence[Space]) -> Refusal | None:
    paid, limit = now.layer(_PAID), now.charts.rail.conversion_per_line
    line = flood(run, lambda space: [near for near in _linked(now, space) if near in paid]).costs
    if sum(int(paid.get(space) or _cost(now, side, space)) for space in line) > limit:
        return refuse(f"At most {limit} points go to one line in a turn", "RAIL-6")
    for sheet in {now.sheet(space) for space in run}:
        if sum(_cost(now, side, space) for space in run if now.sheet(space) == sheet) > points_left(now, sheet):
            return refuse("Not enough conversion points are left", "RAIL-6")
    return None


class ConvertTrack(PhaseAction[Situation], frozen=True):
    """The track in `space`, and that which leads back from it to the railhead."""

    space: Space
    via: tuple[Space, ...]

    def perform(self, play: Play) -> None:
        now, side, end, run = play.now, play.now.phase.side, self.space, (self.space, *self.via)
        play.paint(_PAID, {space: _cost(now, side, space) for space in run})
        regauge(play, side, run)
        play.log(
            f"{counted(len(run), 'rail hex')} converted, up to {now.board.title(end)}",
            "RAIL-6",
            space=end,
        )
