"""What a player asks for, and why a rule says no."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from efsdesk.board import Space


class Action(Struct, frozen=True, omit_defaults=True):
    """One thing done by a player. `rolls` are dice that they threw themselves, used before the game's own."""

    kind: str
    pieces: tuple[str, ...] = ()
    spaces: tuple[Space, ...] = ()
    choice: str = ""
    amount: int = 0
    rolls: tuple[int, ...] = ()


@dataclass(frozen=True)
class Refusal:
    """A sentence for the player, without a full stop, and the clauses behind it."""

    text: str
    rules: tuple[str, ...] = ()

    def __str__(self) -> str:
        return cited(self.text, self.rules)


class RefusedError(Exception):
    """An action was illegal. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal


def refuse(text: str, *rules: str) -> Refusal:
    return Refusal(text, tuple(dict.fromkeys(rules)))


def together(refusals: Iterable[Refusal | None]) -> Refusal | None:
    """The first one's sentence with the clauses of all, since each of them refuses."""
    found = [refusal for refusal in refusals if refusal]
    return refuse(found[0].text, *(rule for refusal in found for rule in refusal.rules)) if found else None


def cited(text: str, rules: tuple[str, ...]) -> str:
    return f"{text} ({', '.join(rules)})" if rules else text
