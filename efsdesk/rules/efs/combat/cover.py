"""What terrain, hexsides and fortifications do for a defender (CBT-5, FORT-1, FORT-2)."""

from collections.abc import Sequence
from operator import itemgetter

from msgspec import Struct

from efsdesk.board import Space
from efsdesk.engine.actions import Refusal
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.movement.step_costs import frozen_over
from efsdesk.rules.efs.situation import Situation, Works
from efsdesk.rules.efs.terms import SOVIET, foe
from efsdesk.rules.hexwar.terrain import Kind, Quality


class Cover(Struct, frozen=True):
    """`line` says that every attacker crosses a fortified line, and `fortifiable` that the defenders can use one.

    `qualities` are those of the terrain and hexsides that give a DRM.
    """

    items: tuple[Item, ...]
    notes: tuple[Item, ...]
    qualities: frozenset[Quality]
    works: Works | None
    line: bool
    fortifiable: bool

    @property
    def fortified(self) -> bool:
        return self.works is not None or self.line


def denied_to_all(refusals: Sequence[Refusal | None]) -> Refusal | None:
    """What some units go without, a force goes without only if it has no others."""
    return refusals[0] if refusals and all(refusals) else None


def intact_lines(now: Situation) -> set[Space]:
    """The hexes that a fortified line still protects."""
    return {front for front, _ in now.terrain.hexsides(Quality.FORTIFIED_LINE)} - now.layer(terms.BREACHED).keys()


def is_fortified(now: Situation, space: Space, defender: str) -> bool:
    """Whether it has the defender's works, or an intact line that faces any way."""
    lined = (now.line_against(foe(defender), near, space) for near in now.grid.neighbours(space))
    return space in now.works(defender) or any(lined)


def cover_of(now: Situation, side: str, starts: Sequence[Space], target: Space, defenders: Sequence[Piece]) -> Cover:
    """For an attack by `side` from the hexes `starts`."""
    works = now.works(foe(side)).get(target)
    over_line = [now.line_against(side, start, target) for start in starts]
    denied = denied_to_all([now.profile(piece).no_fortification for piece in defenders])
    notes = (Item(denied.text, None, denied.rules),) if denied and (works or any(over_line)) else ()
    if denied:
        works, over_line = None, [False] * len(starts)
    line = bool(starts) and all(over_line)
    # FORT-2: those who cross a line pay for it and the works only once, so the line cannot also stand in for a river.
    crossed = _crossed(now, foe(side), starts, target, [False] * len(starts) if works else over_line)
    found = _ground(now, foe(side), target) + crossed
    items = [item for _, item in found] + _built(now, target, works, _line_drm(now, starts, target) if line else None)
    qualities = frozenset(quality for kind, _ in found for quality in kind.qualities)
    return Cover(tuple(items), notes, qualities, works, line, not denied)


def _ground(now: Situation, defender: str, target: Space) -> list[tuple[Kind, Item]]:
    """The best DRM of each group of kinds counts."""
    weather = now.weather_at(target)
    best: dict[str, tuple[Kind, Item]] = {}
    for kind in reversed(now.terrain.at(target).kinds):
        drm = kind.drm_in(weather, defender)
        if drm is None or (kind.group in best and drm <= (best[kind.group][1].value or 0)):
            continue
        item = Item(f"Defender in {kind.phrase}", drm, ("CBT-5",))
        if weather in kind.drm:
            item = Item(f"{item.text} in {weather.capitalize()}", drm, ("CBT-5", *now.weather_rules(target)))
        best[kind.group] = kind, item
    return list(best.values())


def _crossed(
    now: Situation, defender: str, starts: Sequence[Space], target: Space, over_line: Sequence[bool]
) -> list[tuple[Kind, Item]]:
    """Each attacker meets the best DRM of its hexside, and the least of those counts."""
    weather = now.season_at(target)

    def obstacle(start: Space) -> tuple[int, Kind] | None:
        met = [
            (drm, kind)
            for kind in now.terrain.between(start, target).kinds
            if Quality.FORTIFIED_LINE not in kind
            and not frozen_over(kind, weather)
            and (drm := kind.drm_in(weather, defender)) is not None
        ]
        return max(met, key=itemgetter(0), default=None)

    obstacles = [obstacle(start) for start in starts]
    if not any(obstacles):
        return []
    drm, kind = min(filter(None, obstacles), key=itemgetter(0))
    if all(obstacles):
        return [(kind, Item(f"All attackers cross {kind.phrase}", drm, ("CBT-5",)))]
    if not all(over_line) and all(map(any, zip(obstacles, over_line, strict=True))):
        return [(kind, Item("Attackers cross a fortified line or a river", drm, ("FORT-2", "CBT-5")))]
    return []


def _line_drm(now: Situation, starts: Sequence[Space], target: Space) -> int:
    lines = filter(None, (now.terrain.line_protecting(target, start) for start in starts))
    own = (line.drm_in(now.season_at(target), SOVIET) for line in lines)
    return min(now.charts.combat.modifiers["fortification"] if drm is None else drm for drm in own)


def _built(now: Situation, target: Space, works: Works | None, line_drm: int | None) -> list[Item]:
    if works is None:
        rules = ("FORT-1", "FORT-2", "CBT-5")
        return [] if line_drm is None else [Item("All attackers cross a fortified line", line_drm, rules)]
    drm = now.charts.combat.modifiers["fortification"]
    if line_drm is None:
        return [Item(f"Defender in a {works.name}", drm, (works.shelters, "CBT-5"))]
    text, rules = f"Fortified line and {works.name}", (works.shelters, "FORT-2", "CBT-5")
    if any(Quality.CITY in now.terrain.at(near) and now.owner(near) == SOVIET for near in now.grid.within(target, 4)):
        return [Item(f"{text}, near a Soviet city", drm + line_drm, rules)]
    return [Item(text, max(drm, line_drm), rules)]
