"""Phrases that the log repeats."""


def rolled(roll: int, drm: int) -> str:
    """Such as "rolled 4", or "rolled 4 +2 = 6"."""
    return f"rolled {roll} {drm:+} = {roll + drm}" if drm else f"rolled {roll}"
