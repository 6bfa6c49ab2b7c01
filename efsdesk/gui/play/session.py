"""The game as the window plays it: every action goes through here, and every part of the page listens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PySide6.QtCore import QObject, Signal

from efsdesk.engine.actions import Action, RefusedError
from efsdesk.engine.display import Counter, Picture
from efsdesk.engine.draft import LogLine
from efsdesk.engine.game import Game
from efsdesk.engine.prompts import Offer, Prompt


@dataclass(frozen=True)
class Question:
    """A warning that waits for the player's word. `yes` is the button that does `then`."""

    text: str
    yes: str
    then: Callable[[], object]


class Session(QObject):
    """`changed` follows an action, an undo or a redo.

    `said` carries a sentence for the player, `asked` follows a change of `question`, and `followed` carries a link.
    """

    changed = Signal()
    said = Signal(str)
    asked = Signal()
    followed = Signal(str)

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.rules = game.rules
        self.board = game.scenario.board
        self.question: Question | None = None
        self._look()

    @cached_property
    def clause_ids(self) -> frozenset[str]:
        return frozenset(clause.id for clause in self.rules.clauses())

    @property
    def seen(self) -> Any:
        return self.game.seen

    @property
    def main_offer(self) -> Offer | None:
        return next((offer for offer in self.prompt.offers if offer.role == "main"), None)

    def counter(self, piece: str) -> Counter:
        return self.rules.counter(self.seen, piece)

    def side_name(self, side: str) -> str:
        return self.rules.vocabulary.sides.get(side, side)

    def act(self, action: Action, warning: str = "", yes: str = "Go ahead") -> bool:
        """Whether it was done. With a warning it is only asked about, and a refusal is said."""
        if warning:
            self.ask(Question(warning, yes, lambda: self.act(action)))
            return False
        try:
            self.game.act(action)
        except RefusedError as error:
            self.said.emit(str(error))
            return False
        self.refresh()
        return True

    def ask(self, question: Question | None) -> None:
        if question is not self.question:
            self.question = question
            self.asked.emit()

    def answer(self, yes: bool) -> None:
        question = self.question
        self.ask(None)
        if question and yes:
            question.then()

    def undo(self) -> None:
        if self.game.can_undo and self.game.history[self.game.done - 1].disclosed:
            text = "That rolled a die or showed a secret. You may take it back, but the dice will fall the same way."
            self.ask(Question(text, "Undo", self._undo))
        elif self.game.can_undo:
            self._undo()

    def redo(self) -> None:
        if self.game.can_redo:
            self.game.redo()
            self.refresh()

    def last_lines(self) -> tuple[LogLine, ...]:
        """What the last action logged, or before any action what the set-up did."""
        return self.game.history[self.game.done - 1].log if self.game.done else self.game.opening

    def _undo(self) -> None:
        self.game.undo()
        self.refresh()

    def refresh(self) -> None:
        """Show the game as it stands now."""
        self.ask(None)
        self._look()
        self.changed.emit()

    def _look(self) -> None:
        self.prompt: Prompt = self.game.prompt() or Prompt("", "The game is over", self.game.outcome().headline)
        self.picture: Picture = self.rules.picture(self.seen)
        self.piece_offers: dict[str, list[Offer]] = {}
        for offer in self.prompt.offers:
            if offer.piece:
                self.piece_offers.setdefault(offer.piece, []).append(offer)
