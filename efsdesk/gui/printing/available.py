"""What the form offers for a subject: nothing that its map or its rules lack. Each goes from a key to a title."""

from efsdesk.engine.show.situation_map import LAYERS
from efsdesk.paint.output.options import MAP_LAYERS, MARGINS, PRESETS
from efsdesk.paint.subject import Subject

NOW, EVERY_TURN = "now", "every-turn"


def presets(subject: Subject) -> dict[str, str]:
    return _without(
        {key: title for key, (title, _) in PRESETS.items()},
        dict.fromkeys(("set-up-card", "counters", "kit"), not subject.has_units)
        | dict.fromkeys(("after-action", "animation"), not subject.is_game)
        | {"markers": not subject.rules.marker_faces()},
    )


def areas(subject: Subject, has_view: bool) -> dict[str, str]:
    titles = {
        "map": "Whole map",
        "action": "Fitted to the action",
        "view": "Current view",
        "region": "Dragged region",
        "front": "Front line",
    }
    return _without(titles, {"view": not has_view, "front": not subject.has_units, "action": not subject.has_units})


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
    return _without(
        {**MAP_LAYERS, **words.overlays, **MARGINS},
        dict.fromkeys(("counters", "trails", *words.overlays), not subject.has_units)
        | {layer: not subject.has_units or layer not in subject.rules.situation_layers for layer in LAYERS}
        | dict.fromkeys(("numbers", "scale"), words.areas)
        | dict.fromkeys(("notes", "advances", "combats"), not subject.is_game),
    )


def stacks(subject: Subject) -> dict[str, str]:
    atlas = {"symbols": "As in an atlas"} if subject.has_units else {}
    if subject.vocabulary.areas:
        return atlas | {"fan": "Side by side on the map", "roster": "Listed in a roster too"}
    return atlas | {"fan": "Fanned out beside the hex", "roster": "Listed in a roster", "top": "Top counter only"}


def _without(titles: dict[str, str], absent: dict[str, bool]) -> dict[str, str]:
    return {key: title for key, title in titles.items() if not absent.get(key)}
