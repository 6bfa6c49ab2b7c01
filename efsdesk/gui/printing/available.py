"""What the form offers for a subject: nothing that its map or its rules lack. Each goes from a key to a title."""

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.paint.output.options import MAP_LAYERS, MARGINS, PRESETS
from efsdesk.paint.subject import Subject

NOW, EVERY_TURN = "now", "every-turn"


def presets(subject: Subject) -> dict[str, str]:
    absent: list[str] = []
    if not subject.has_units:
        absent += ["set-up-card", "counters", "kit"]
    if not subject.is_game:
        absent += ["after-action", "animation"]
    if not subject.rules.marker_faces():
        absent.append("markers")
    return {key: title for key, (title, _) in PRESETS.items() if key not in absent}


def areas(subject: Subject, has_view: bool) -> dict[str, str]:
    titles = {
        "map": "Whole map",
        "action": "Fitted to the action",
        "view": "Current view",
        "region": "Dragged region",
        "front": "Front line",
    }
    if not has_view:
        del titles["view"]
    if not subject.has_units:
        del titles["action"], titles["front"]
    return titles


def moments(subject: Subject) -> dict[str, str]:
    """The keys of earlier moments are their counts of actions played."""
    played = subject.phases() if subject.is_game else []
    if not played or not played[-1].done:
        return {NOW: "Now"}
    earlier = {str(m.done): f"{subject.turn_title(m.turn)}, {subject.phase_title(m.phase)}" for m in played[-2::-1]}
    every = f"Every {subject.vocabulary.turn.lower()}, in one batch"
    return {NOW: "Now", EVERY_TURN: every, **earlier, "0": "The start"}


def starts(subject: Subject) -> dict[str, str]:
    """The turns from which the advance can be shown, by their numbers."""
    turns = [moment.turn for moment in subject.turns()] if subject.is_game and subject.game.done else []
    return {"": "No earlier turn", **{str(turn): f"The start of {subject.turn_title(turn).lower()}" for turn in turns}}


def ticks(subject: Subject) -> dict[str, str]:
    words = subject.vocabulary
    absent = [layer for layer in LAYERS if layer not in subject.rules.situation_layers]
    if not subject.has_units:
        absent += ["counters", "trails", *words.overlays, *LAYERS]
    if words.areas:
        absent += ["numbers", "scale"]
    if not subject.is_game:
        absent += ["notes", "advances", "combats"]
    return {key: title for key, title in {**MAP_LAYERS, **words.overlays, **MARGINS}.items() if key not in absent}


def stacks(subject: Subject) -> dict[str, str]:
    atlas = {"symbols": "As in an atlas"} if subject.has_units else {}
    if subject.vocabulary.areas:
        return atlas | {"fan": "Side by side on the map", "roster": "Listed in a roster too"}
    return atlas | {"fan": "Fanned out beside the hex", "roster": "Listed in a roster", "top": "Top counter only"}
