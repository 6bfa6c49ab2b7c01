"""The rules of one side's part in one phase."""

from efsdesk.engine.actions import Refusal
from efsdesk.engine.prompts import Prompt
from efsdesk.rules.efs.situation import Play, Situation


class StageRules:
    """With no `side`, it asks nobody anything."""

    def __init__(self, phase: str, side: str = "") -> None:
        self.phase, self.side = phase, side

    def begin(self, play: Play) -> None:
        """What happens before the player acts."""

    def idle(self, now: Situation) -> bool:
        """Whether the player has nothing to decide, apart from what special units offer."""
        return True

    def finished(self, now: Situation) -> bool:
        """Whether it should now end unasked."""
        return False

    def prompt(self, now: Situation) -> Prompt:
        return Prompt(self.side, now.phase.title, "Nothing is left to decide.")

    def blocked(self, now: Situation) -> Refusal | None:
        return None

    def end(self, play: Play) -> None:
        """What happens after the player has acted."""
