"""The phases of a turn (SEQ-1 to SEQ-4), and what kind each is."""

from msgspec import Struct

from efsdesk.rules.efs.terms import AXIS, SOVIET


class Phase(Struct, frozen=True):
    """`kind` is the same for both sides' phases; `side` acts in it, if only one does."""

    name: str
    title: str
    short: str
    kind: str
    side: str
    part: str


def _phase(title: str, short: str, kind: str, side: str, part: str) -> Phase:
    return Phase(title.lower().replace(" ", "-"), title, short, kind, side, part)


PHASES = {
    phase.name: phase
    for phase in (
        _phase("Set-up", "Set-up", "set-up", "", "set-up"),
        _phase("Weather", "Weather", "weather", "", "opening"),
        _phase("Supply", "Supply", "supply", "", "opening"),
        _phase("Replacements", "Replacements", "replacements", "", "opening"),
        _phase("Reinforcement and Withdrawal", "Reinforcement", "reinforcement", "", "opening"),
        _phase("Air Readiness", "Air Readiness", "readiness", "", "opening"),
        _phase("Axis Air Interdiction", "Interdiction", "interdiction", AXIS, "opening"),
        _phase("Axis Movement", "Axis Movement", "movement", AXIS, AXIS),
        _phase("Axis Attack Declaration", "Declare attacks", "declaration", AXIS, AXIS),
        _phase("Soviet Reaction", "Soviet Reaction", "reaction", SOVIET, AXIS),
        _phase("Axis Combat", "Combat", "combat", AXIS, AXIS),
        _phase("Axis Motorized Movement", "Motorized", "motorized", AXIS, AXIS),
        _phase("Axis Engineering", "Engineering", "engineering", AXIS, AXIS),
        _phase("Soviet Motorized Movement", "Soviet Motorized", "motorized", SOVIET, SOVIET),
        _phase("Soviet Attack Declaration", "Declare attacks", "declaration", SOVIET, SOVIET),
        _phase("Axis Reaction", "Axis Reaction", "reaction", AXIS, SOVIET),
        _phase("Soviet Combat", "Combat", "combat", SOVIET, SOVIET),
        _phase("Soviet Movement", "Movement", "movement", SOVIET, SOVIET),
        _phase("Soviet Engineering", "Engineering", "engineering", SOVIET, SOVIET),
        _phase("Soviet Surrender", "Soviet Surrender", "surrender", "", "closing"),
        _phase("Game Turn Interphase", "Interphase", "interphase", "", "closing"),
    )
}
