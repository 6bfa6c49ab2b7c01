"""What a strategy answers with."""

from typing import NamedTuple

from efsdesk.engine.actions import Action


class Advice(NamedTuple):
    """An action, and one line that says what it is and why."""

    action: Action
    reason: str
