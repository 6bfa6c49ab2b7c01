"""What terrain, hexsides and fortifications do for a defender (CBT-5, FORT-1, FORT-2)."""

from collections.abc import Sequence
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import together
from efsdesk.engine.state import Piece
from efsdesk.engine.worksheet import Item
from efsdesk.rules.efs import terms
from efsdesk.rules.efs.situation import Situation, Works
from efsdesk.rules.efs.terms import AXIS, MUD, SNOW, SOVIET, foe


class Cover(NamedTuple):
    """`line` says that every attacker crosses a fortified line, and `fortifiable` that the defenders can use one.

    `sources` names what gives a DRM: city, town, height, river, major-river, line or works.
    """

    items: tuple[Item, ...]
    notes: tuple[Item, ...]
    sources: frozenset[str]
    works: Works | None
    line: bool
    fortifiable: bool

    @property
    def fortified(self) -> bool:
        return self.works is not None or self.line


def intact_lines(now: Situation) -> set[Space]:
    """The hexes that a fortified line still protects."""
    return {front for front, _ in now.board.borders.get("fortified-line", ())} - now.layer(terms.BREACHED).keys()


def cover_of(now: Situation, side: str, starts: Sequence[Space], target: Space, defenders: Sequence[Piece]) -> Cover:
    """For an attack by `side` from the hexes `starts`."""
    works = now.works(foe(side)).get(target)
    over_line = [now.line_against(side, start, target) for start in starts]
    denied = together(special.refuse_cover(now, defenders, "fortification") for special in now.specials)
    notes = (Item(denied.text, None, denied.rules),) if denied and (works or any(over_line)) else ()
    if denied:
        works, over_line = None, [False] * len(starts)
    line = bool(starts) and all(over_line)
    # FORT-2: those who cross a line pay for it and the works only once, so the line cannot also stand in for a river.
    water = _water(now, starts, target, [False] * len(starts) if works else over_line)
    found = _ground(now, foe(side), target) | water | _built(now, target, works, line)
    sources = {*found, *(["works"] if works else []), *(["line"] if line else [])}
    return Cover(tuple(found.values()), notes, frozenset(sources), works, line, not denied)


def _ground(now: Situation, defender: str, target: Space) -> dict[str, Item]:
    terrain, drm, found = now.board.terrain_at(target), now.charts.combat.modifiers, {}
    if "major-city" in terrain:
        size = drm["axis-in-major-city" if defender == AXIS else "soviet-in-major-city"]
        found["city"] = Item("Defender in a major city", size, ("CBT-5",))
    elif "city" in terrain:
        found["city"] = Item("Defender in a city", drm["city"], ("CBT-5",))
    elif "town" in terrain and (weather := now.weather_at(target)) in (MUD, SNOW):
        text = f"Defender in a town in {weather.capitalize()}"
        found["town"] = Item(text, drm["town-in-mud-or-snow"], ("CBT-5", *now.weather_rules(target)))
    if terrain & terms.HEIGHTS:
        found["height"] = Item("Defender in mountains", drm["mountain"], ("CBT-5",))
    elif "hill" in terrain:
        found["height"] = Item("Defender in hills", drm["hill"], ("CBT-5",))
    return found


def _water(now: Situation, starts: Sequence[Space], target: Space, over_line: Sequence[bool]) -> dict[str, Item]:
    drm = now.charts.combat.modifiers
    name, waters, size = ("river", terms.STREAMS, drm["river"])
    if now.weather == SNOW:
        name, waters, size = "major-river", frozenset({"major-river"}), drm["major-river-in-snow"]
    over_water = [bool(now.board.border_at(start, target) & waters) for start in starts]
    if starts and all(over_water):
        return {name: Item(f"All attackers cross a {name.replace('-', ' ')}", size, ("CBT-5",))}
    if starts and not all(over_line) and all(map(any, zip(over_water, over_line, strict=True))):
        return {name: Item("Attackers cross a fortified line or a river", size, ("FORT-2", "CBT-5"))}
    return {}


def _built(now: Situation, target: Space, works: Works | None, line: bool) -> dict[str, Item]:
    size = now.charts.combat.modifiers["fortification"]
    if works and line:
        near = now.grid.within(target, 4)
        backed = any(now.board.terrain_at(space) & terms.CITIES and now.owner(space) == SOVIET for space in near)
        text = f"Fortified line and {works.name}{', near a Soviet city' * backed}"
        return {"works": Item(text, size * (2 if backed else 1), (works.shelters, "FORT-2", "CBT-5"))}
    if works:
        return {"works": Item(f"Defender in a {works.name}", size, (works.shelters, "CBT-5"))}
    return {"line": Item("All attackers cross a fortified line", size, ("FORT-1", "FORT-2", "CBT-5"))} if line else {}
