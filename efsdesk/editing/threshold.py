"""A design's victory threshold: the lead with which its first side wins."""

from msgspec.structs import replace

from efsdesk.editing.design import Design


def has_threshold(design: Design) -> bool:
    """Whether its rule system lets a scenario set one."""
    return hasattr(getattr(design.setup, "victory", None), "threshold")


def threshold_of(design: Design) -> int | None:
    return getattr(getattr(design.setup, "victory", None), "threshold", None)


def with_threshold(design: Design, threshold: int | None) -> Design:
    victory = getattr(design.setup, "victory", None)
    if victory is None or not has_threshold(design):
        return design
    return design.with_setup(replace(design.setup, victory=replace(victory, threshold=threshold)))
