"""Running the referee's own steps for every way that the dice can fall."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar, cast

from msgspec.structs import replace

from efsdesk.engine.actions import Action
from efsdesk.engine.draft import Draft
from efsdesk.engine.position import Position
from efsdesk.engine.state import State, Value, masked
from efsdesk.engine.steps import Decision, pending, take_step

P = TypeVar("P", bound=Position)
Policy = Callable[[Decision[P], P], Action | None]
"""The answer that a player is assumed to give in a position, or None where it cannot matter."""


class _DieWantedError(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class Trial(Draft[P]):
    """A draft that is never kept. It starts with no secrets and no steps, and its dice show `faces`."""

    faces: tuple[int, ...] = ()

    @classmethod
    def of(cls, now: P) -> "Trial[P]":
        return cls(now.scenario, replace(masked(now.state, None), steps=()))

    def fork(self, faces: tuple[int, ...] = ()) -> "Trial[P]":
        made = Trial[P](self.scenario, self.state)
        made.faces, made._now = faces, self.now
        return made

    def roll(self, sides: int, purpose: str, *subjects: Value) -> int:
        if not self.faces:
            raise _DieWantedError(sides)
        face, self.faces = self.faces[0], self.faces[1:]
        return face


def endings(
    trial: Trial[P], begin: Callable[[Draft[P]], object], policy: Policy[P]
) -> Iterator[tuple[Fraction, State]]:
    """Each state that `begin` and the steps that follow from it may end in, with its chance."""

    def step(draft: Draft[P]) -> None:
        if not take_step(draft):
            decision = cast("Decision[P]", pending(draft.state))
            draft.pop()
            if (action := policy(decision, draft.now)) is not None:
                decision.answer(draft, action)

    waiting = _branches(trial, begin)
    while waiting:
        chance, branch = waiting.pop()
        if branch.state.steps:
            waiting += [(chance * share, after) for share, after in _branches(branch, step)]
        else:
            yield chance, branch.state


def _branches(
    trial: Trial[P], work: Callable[[Draft[P]], object], faces: tuple[int, ...] = ()
) -> list[tuple[Fraction, Trial[P]]]:
    """The work is done again for each face of a die that it asks for. Faces that come to the same are one branch."""
    fork = trial.fork(faces)
    try:
        work(fork)
    except _DieWantedError as wanted:
        sides = wanted.sides
    else:
        return [(Fraction(1), fork)]
    found: list[tuple[Fraction, Trial[P]]] = []
    for face in range(1, sides + 1):
        for share, branch in _branches(trial, work, (*faces, face)):
            same = next((n for n, (_, other) in enumerate(found) if other.state == branch.state), None)
            if same is None:
                found.append((share / sides, branch))
            else:
                found[same] = (found[same][0] + share / sides, branch)
    return found


def suggested(decision: Decision[P], now: P) -> Action:
    """The answer that the prompt puts first."""
    prompt = decision.prompt(now)
    main = (offer.action for offer in prompt.offers if offer.role == "main" and not offer.refusal)
    return next(main, None) or next(prompt.actions())
