"""Phrases that the log repeats."""


def rolled(roll: int, drm: int) -> str:
    """Such as "rolled 4", or "rolled 4 +2 = 6"."""
    return f"rolled {roll} {drm:+} = {roll + drm}" if drm else f"rolled {roll}"


def order_given(side: str, order: str) -> str:
    """Such as "Axis order: No Retreat"."""
    return f"{side.capitalize()} order: {order.replace('-', ' ').title()}"
