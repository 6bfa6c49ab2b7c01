"""The game as the window plays it: every action goes through here, and every part of the page listens."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from efsdesk.board import Space
from efsdesk.engine.actions import Action, Refusal, RefusedError
from efsdesk.engine.display import Counter, Picture, Status
from efsdesk.engine.game import Game
from efsdesk.engine.history import Entry
from efsdesk.engine.journal import MapNote, Seat, seen_by
from efsdesk.engine.prompts import Offer, Prompt, Targets
from efsdesk.engine.scenario import Scenario
from efsdesk.engine.steps import pending_prompt
from efsdesk.gui.play import seats
from efsdesk.gui.play.notes.notebook import Notebook

_SIGHTS_KEPT = 48


class Question(Struct, frozen=True):
    """A warning that waits for the player's word. `yes` is the button that does `then`.

    `details` makes what stands under the text.
    """

    text: str
    yes: str
    then: Callable[[], object]
    title: str = ""
    no: str = "Cancel"
    details: Callable[[], QWidget] | None = None


class _Sight(NamedTuple):
    """What the player was shown `after` an action, or at the start, under the charts of a `scenario`."""

    scenario: Scenario
    after: Entry | None
    prompt: Prompt
    picture: Picture
    status: Status


class Session(QObject):
    """`changed` follows any change of what is shown, and `edited` any change of what is saved.

    `past` is the game at the moment that the timeline shows. Then, or while the computer decides, the player is
    `watching`: `seen` holds no secret but their own, and `prompt` offers nothing.

    `disturbed` says that the computer's plans are void, and `rewound` that an undo or a redo made them so.
    `said` carries a sentence for the player, `asked` follows a change of `question`, and `followed` carries a link.
    """

    changed = Signal()
    edited = Signal()
    disturbed = Signal()
    rewound = Signal()
    said = Signal(str)
    asked = Signal()
    followed = Signal(str)

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.rules = game.rules
        self.board = game.scenario.board
        self.question: Question | None = None
        self.past: Game | None = None
        self._notebook = Notebook(game)
        self._sights: deque[_Sight] = deque(maxlen=_SIGHTS_KEPT)
        self._look()

    @cached_property
    def clause_ids(self) -> frozenset[str]:
        return frozenset(clause.id for clause in self.rules.clauses())

    @property
    def shown(self) -> Game:
        return self.past or self.game

    @property
    def hands_off(self) -> Refusal | None:
        if self.past:
            return Refusal("This is another moment of the game. Press Back to now, or Play from here")
        return Refusal("It is the computer's decision. Press Take over to make it yourself") if self.watching else None

    @property
    def main_offer(self) -> Offer | None:
        return next((offer for offer in self.prompt.offers if offer.role == "main"), None)

    @property
    def computer_decides(self) -> bool:
        return self.watching and self.past is None

    @property
    def viewer(self) -> str | None:
        """The side through whose eyes the window looks, or None for an onlooker's."""
        return seats.spectator(self.game) if self.watching else self.game.side

    @property
    def map_notes(self) -> list[MapNote]:
        """Those that may be shown now."""
        notes = self.game.journal.map_notes
        return seen_by(notes, self.viewer) if notes else []

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or self._notebook.can_undo

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo or self._notebook.can_redo

    def counter(self, piece: str) -> Counter:
        return self.rules.counter(self.seen, piece)

    def stack_at(self, space: Space | None) -> Sequence[Counter]:
        return () if space is None else self.picture.stacks.get(space, ())

    def spaces_of(self, pieces: Iterable[str]) -> list[Space]:
        """One for each of them that is on the map."""
        return [piece.space for piece in self.seen.on_map(pieces) if piece.space is not None]

    def token_of(self, piece: str) -> Counter:
        """The token that stands for a piece, or else its own counter."""
        return self.tokens.get(piece) or self.counter(piece)

    def tokens_for(self, pieces: Sequence[str]) -> list[Counter]:
        return list({(token := self.token_of(piece)).id: token for piece in pieces}.values())

    def pick_up(self, pieces: Sequence[str]) -> Targets | Refusal:
        return self.hands_off or self.game.pick_up(pieces)

    def offers(self, pieces: Sequence[str]) -> list[Offer]:
        return [] if self.watching else self.game.offers(pieces)

    def side_name(self, side: str) -> str:
        return self.rules.vocabulary.sides.get(side, side)

    def may_act(self) -> bool:
        """If not, the player is told why."""
        if refusal := self.hands_off:
            self.said.emit(str(refusal))
        return refusal is None

    def act(self, action: Action, warning: str = "", yes: str = "Go ahead", rolls: Sequence[int] = ()) -> bool:
        """Whether it was done. With a warning it is only asked about, and a refusal is said."""
        if not warning:
            return self._play(lambda: self.game.act(action, rolls))
        if self.may_act():
            self.ask(Question(warning, yes, lambda: self.act(action, rolls=rolls)))
        return False

    def act_all(self, actions: Sequence[Action], if_refused: str = "") -> bool:
        """All or none, as one step for undo. `if_refused` is said before the refusal."""
        return self._play(lambda: self.game.act_all(actions), if_refused)

    def foresee(self, action: Action) -> None:
        """Do the rules' share of an action that is likely to come next. Nothing changes, and nothing is shown."""
        with suppress(RefusedError):
            if not self.watching and (view := self.game.foresee(action)).state.steps:
                pending_prompt(view)
                self.rules.picture(view)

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
        if self.past:
            self.return_to_now()
        elif self._notebook.can_undo:
            self._notebook.undo()
            self.edited.emit()
        elif self.game.can_undo:
            self._go_to(seats.next_stop(self.game, -1))

    def redo(self) -> None:
        if self._notebook.can_redo:
            self._notebook.redo()
            self.edited.emit()
        elif self.game.can_redo:
            self._go_to(seats.next_stop(self.game, 1))

    def look_at(self, done: int) -> None:
        """Show the position after this many actions. The game stays where it is."""
        if done != self.shown.done:
            past = self.past or self.game.copy()
            past.journal = self.game.journal.until(done)
            past.go_to(done)
            self.past = None if past.done == self.game.done else past
            self._show()

    def return_to_now(self) -> None:
        self.look_at(self.game.done)

    def play_from_here(self) -> None:
        self._go_to(self.shown.done)

    def seat(self, role: str, seat: Seat) -> None:
        """Give a side or a power to a person or to the computer."""
        self.game.journal = self.game.journal.seated(role, seat, self.game.done)
        self.disturbed.emit()
        self.attend()
        self.refresh()

    def attend(self) -> bool:
        """See that no standing choice answers in the computer's place. True if one had to be changed."""
        actions = seats.attentiveness(self.game)
        for action in actions:
            self.game.act(action)
        return bool(actions)

    def note(self, at: int, text: str | None) -> None:
        """Bookmark the position after `at` actions, or with None remove its bookmark."""
        self.game.journal = self.game.journal.noted(at, text)
        self.edited.emit()
        if self.past:
            self._show()

    def draw(self, notes: tuple[MapNote, ...]) -> None:
        """Replace the notes on the map, as one step for Undo."""
        self._notebook.write(notes)
        self.edited.emit()

    def refresh(self, *, revisiting: bool = False) -> None:
        """Show the game as it stands now. After an undo or a redo it is `revisiting` what may have been shown."""
        self.past = None
        self._notebook.keep_up()
        self._show(revisiting)
        self.edited.emit()

    def _play(self, act: Callable[[], object], if_refused: str = "") -> bool:
        if not self.may_act():
            return False
        if self.attend():
            self.refresh()
        try:
            act()
        except RefusedError as error:
            self.said.emit(f"{if_refused}{error}")
            return False
        self.refresh()
        return True

    def _go_to(self, done: int) -> None:
        def go() -> None:
            self.game.take_back(done)
            self.disturbed.emit()
            self.rewound.emit()
            self.refresh(revisiting=True)

        if self.game.disclosed_since(done):
            count = self.game.done - done
            what = "That" if count == 1 else f"This takes back {count} actions, of which at least one"
            text = f"{what} rolled a die or showed a secret. The undo is logged, and the dice will fall the same way."
            self.ask(Question(text, "Undo", go))
        else:
            go()

    def _show(self, revisiting: bool = False) -> None:
        self._look(revisiting)
        self.ask(None)
        self.changed.emit()

    def _sight(self, revisiting: bool) -> _Sight:
        """That of a person's decision in the present."""
        game, after = self.game, self.game.last_entry
        if revisiting:
            for sight in self._sights:
                if sight.after is after and sight.scenario is game.scenario:
                    return sight
        prompt = game.prompt() or Prompt("", "The game is over", game.outcome().headline)
        sight = _Sight(game.scenario, after, prompt, self.rules.picture(game.seen), self.rules.status(game.seen))
        # Targets hold on to their whole position.
        if not (prompt.targets or any(offer.targets for offer in prompt.offers)):
            self._sights.appendleft(sight)
        return sight

    def _look(self, revisiting: bool = False) -> None:
        game = self.shown
        self.watching = self.past is not None or seats.by_computer(game)
        self.seen = game.view(self.viewer)
        if self.past:
            when = f"After action {game.done} of {len(game.history)}" if game.done else "The start"
            if game.done > self.game.done:
                when += ", which was undone"
            text = f"{when}. The game itself stays where it is."
            self.prompt = Prompt(game.side or "", "Looking back", text)
        elif self.watching:
            self.prompt = Prompt(game.side or "", "The computer's decision", "")
        if self.watching:
            self.picture: Picture = self.rules.picture(self.seen)
            self.status: Status = self.rules.status(self.seen)
        else:
            _, _, self.prompt, self.picture, self.status = self._sight(revisiting)
        self.tokens: dict[str, Counter] = {}
        if self.rules.vocabulary.areas:
            piles = [*self.picture.stacks.values(), *(tray.counters for tray in self.rules.trays(self.seen))]
            self.tokens = {id: token for pile in piles for token in pile for id in token.members}
        self.piece_offers: dict[str, list[Offer]] = {}
        for offer in self.prompt.offers:
            if offer.piece:
                shown = self.tokens[offer.piece].id if offer.piece in self.tokens else offer.piece
                self.piece_offers.setdefault(shown, []).append(offer)
