"""Phrases that the log repeats."""

from collections.abc import Iterable


def rolled(roll: int, drm: int) -> str:
    """Such as "rolled 4", or "rolled 4 +2 = 6"."""
    return f"rolled {roll} {drm:+} = {roll + drm}" if drm else f"rolled {roll}"


def in_a_row(names: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def order_given(side: str, order: str) -> str:
    """Such as "Axis order: No Retreat"."""
    return f"{side.capitalize()} order: {order.replace('-', ' ').title()}"
