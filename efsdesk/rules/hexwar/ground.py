"""Who holds the ground."""

from collections.abc import Callable, Iterable, Mapping

from efsdesk.board import Space
from efsdesk.engine.display import Zone


def control_zones(land: Iterable[Space], owner: Callable[[Space], str | None], sides: Iterable[str]) -> list[Zone]:
    owners = {space: owner(space) for space in land}
    return [
        Zone(frozenset(s for s in owners if owners[s] == side), f"control-{n}", f"{side.capitalize()} ground")
        for n, side in enumerate(sides)
    ]


def by_space(lists: Mapping[str, Iterable[Space]]) -> dict[Space, str]:
    """A set-up's lists of hexes for each side, as the side for each hex."""
    return {space: side for side in sorted(lists) for space in lists[side]}
