"""The actions that every game has. What each one means is up to the decision that offers it."""

from efsdesk.engine.actions import Action


class EndPhase(Action, frozen=True):
    """Go on to the next phase."""


class Roll(Action, frozen=True):
    """Throw the die."""


class Confirm(Action, frozen=True):
    """Go ahead with what is chosen."""


class Decline(Action, frozen=True):
    """Do not do what is proposed."""


class Pick(Action, frozen=True):
    """Name the counter that is asked for."""

    piece: str


class Tick(Action, frozen=True):
    """Add a counter to those chosen, or take it out."""

    piece: str
