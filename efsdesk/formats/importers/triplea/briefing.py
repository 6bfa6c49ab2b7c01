"""What a player is told before an imported game: who plays, how to win, and what differs from TripleA."""

from collections.abc import Sequence

from efsdesk.engine.wording import in_a_row
from efsdesk.formats.importers.triplea.game_file import Table

_SIDES = {"axis": "the Axis", "allies": "the Allies"}


def briefing(powers: Sequence[Table], victory: Table, unsupported: Sequence[str]) -> str:
    """A map's own notes are left out, because they describe TripleA's rules and options."""
    axis, allies = (in_a_row(_name(power) for power in powers if power["side"] == side) for side in _SIDES)
    order = ", ".join(map(_name, powers))
    goals = ["A side wins by taking enemy capitals while it holds its own."]
    for side, title in _SIDES.items():
        if income := victory[f"{side}-income"]:
            goals.append(f"An income of {income} IPC also wins for {title}.")
    goals.append("After the last round, the side whose income has grown more wins. The Score tab keeps count.")
    parts = [f"Axis: {axis}. Allies: {allies}. The order of play is {order}.", " ".join(goals)]
    if unsupported:
        parts += ["Not played as in TripleA:", "\n".join(f"- {line}" for line in unsupported)]
    return "\n\n".join(parts)


def _name(power: Table) -> str:
    return str(power.get("name") or power["id"])
