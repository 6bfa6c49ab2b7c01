"""Overruns (EU-OVR-1 to EU-OVR-4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal, refuse
from efsdesk.engine.caching.cached import cached
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item, Worksheet, figure
from efsdesk.rules.europa import control, stacking
from efsdesk.rules.europa.combat import cover, strength
from efsdesk.rules.europa.movement.allowance import Mover
from efsdesk.rules.europa.movement.step_costs import Cost, leg_into
from efsdesk.rules.europa.situation import Play, Situation
from efsdesk.rules.europa.terms import TICKS, foe, mp
from efsdesk.rules.hexwar import limits
from efsdesk.rules.hexwar.movement.router import Route, Router


def worksheet(now: Situation, party: Sequence[Piece], launch: Space, target: Space) -> Worksheet:
    """The defender has the fortification that serves him best."""
    enemy, gathered = foe(party[0].side), [replace(piece, space=launch) for piece in party]
    defense, shelters = _defense(now, target, enemy), cover.shelters(now, target, enemy) or [""]
    sheets = (
        Worksheet("Overrun", None, tuple(strength.attack_items(now, gathered, target, kind)), defense)
        for kind in shelters
    )
    return min(sheets, key=lambda sheet: sheet.attack)


@cached
def _defense(now: Situation, target: Space, side: str) -> tuple[Item, ...]:
    return tuple(strength.defense_items(now, target, side))


def routes(routers: Sequence[Router[Mover]], approaches: Sequence[Route], target: Space) -> list[Route] | Refusal:
    """Each unit's approach, carried on into the enemy's hex."""
    now, party, launch = routers[0].mover.now, routers[0].mover.way.party, approaches[0].path[-1]
    if fenced := limits.crossing(now, [router.piece for router in routers], (launch, target)):
        return fenced
    for piece in party:
        if barred := now.prohibited(piece, launch, target):
            return refuse(barred.text, "EU-OVR-1", *barred.rules)
    # The odds are slow to work out, and the same from every hex but across a river or a wall.
    alike = [near for near in now.grid.neighbours(target) if not now.board.border_at(near, target)]
    if refusal := _beyond_them(now, tuple(party), alike[0] if launch in alike else launch, target):
        return refusal
    found = []
    for router, approach in zip(routers, approaches, strict=True):
        mover = router.mover
        route = approach.then(leg_into(target, _entry_cost(router, launch, target)))
        if route.cost > mover.budget:
            text = (
                f"The overrun would cost {now.name(mover.piece)} {mp(route.cost)} MP, and {mp(mover.budget)} are left"
            )
            rules = route.rules if approach.legs else (*route.rules, "EU-OVR-4")
            return refuse(text, *rules, *mover.allowance.rules)
        found.append(route)
    return found


def _entry_cost(router: Router[Mover], launch: Space, target: Space) -> Cost:
    """EU-OVR-3, EU-OVR-4: the victims' own ZOC costs nothing."""
    mover, ground = router.mover, router.mover.way.step(launch, target)
    assert isinstance(ground, Cost)
    cost = ground.plus(Cost(mover.now.charts.overrun.cost * TICKS, ("EU-OVR-1", "EU-OVR-3")))
    out_of_zoc, into_zoc = (any(source != target for source in router.zoc.get(s, ())) for s in (launch, target))
    toll = mover.zoc_effects.toll(out_of_zoc, into_zoc)
    return cost.plus(Cost(toll, (*mover.zoc_effects.rules, "EU-OVR-4"))) if toll else cost


@cached
def _beyond_them(now: Situation, party: Sequence[Piece], launch: Space, target: Space) -> Refusal | None:
    if not stacking.fits(now, target, party):
        return refuse(f"The hex holds {stacking.described(now, target)}", "EU-OVR-1", "EU-STK-1")
    sheet, needed = worksheet(now, party, launch, target), now.charts.overrun.odds
    attack, defense = sheet.attack, sheet.defense
    if not attack or attack < needed * defense:
        text = f"An overrun needs {needed}:1, and this is {figure(attack)} to {figure(defense)}"
        return refuse(text, "EU-MOV-1", "EU-OVR-1", *strength_rules(sheet))
    return None


def strength_rules(sheet: Worksheet) -> tuple[str, ...]:
    """The clauses that changed a strength, if any did."""
    return ("EU-OVR-2", *sheet.rules) if sheet.rules else ()


def remove_victims(play: Play, side: str, target: Space) -> None:
    for piece in play.now.troops(target, foe(side)):
        play.log(f"{play.now.name(piece)} is overrun and removed", "EU-OVR-2", space=target)
        control.to_box(play, piece.id)
