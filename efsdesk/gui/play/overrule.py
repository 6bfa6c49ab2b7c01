"""The menu that overrules the referee. All its entries come from the ruleset's vocabulary."""

from collections.abc import Callable
from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from efsdesk.board import Space
from efsdesk.engine import overrides
from efsdesk.engine.actions import Action
from efsdesk.engine.scenario import Unit
from efsdesk.engine.state import Value
from efsdesk.engine.vocabulary import Setting
from efsdesk.gui.dialogs import Dialog
from efsdesk.gui.fields import WholeBox
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.session import Session
from efsdesk.gui.widgets import button, entry, label, submenu


class NumberQuestion(Dialog):
    def __init__(self, parent: QWidget, question: str, value: int, answer: Callable[[int], object]) -> None:
        super().__init__(parent, "Overrule the referee")
        self.number = WholeBox(minimum=-99999, maximum=99999, value=value)
        self.number.selectAll()
        done = button("OK", self.accept, "main")
        self.set_body(label(question), self.number, done=done)
        done.setDefault(True)
        self.accepted.connect(lambda: answer(self.number.value()))


def fill(menu: QMenu, hand: Hand, parent: QWidget) -> None:
    session, space = hand.session, hand.space
    words, view = session.rules.vocabulary, session.seen
    if hand.pieces:
        _add_piece_entries(menu, hand, parent)
    menu.addSeparator()
    if space is not None:
        if words.templates:
            adding = submenu(menu, "Add a counter here")
            for side, side_name in words.sides.items():
                if templates := [unit for unit in words.templates if unit.side == side]:
                    listed = submenu(adding, side_name)
                    for unit in templates:
                        entry(listed, unit.name or unit.id, partial(_add_counter, parent, session, unit, space))
        for name, setting in words.layers.items():
            value = view.layer(name).get(space, "")
            _add_setting(menu, session, parent, setting, value, partial(overrides.SetLayer, space, name))
    menu.addSeparator()
    if words.tracks:
        tracks = submenu(menu, "Tracks")
        for name, setting in words.tracks.items():
            value = view.state.tracks.get(name, "")
            _add_setting(tracks, session, parent, setting, value, partial(overrides.SetTrack, name))
    entry(
        menu, "Free play: enforce no rule", partial(session.act, overrides.FreePlay(not view.free_play)), view.free_play
    )


def _add_piece_entries(menu: QMenu, hand: Hand, parent: QWidget) -> None:
    session, pieces = hand.session, hand.pieces
    words, view = session.rules.vocabulary, session.seen

    def act(into: QMenu, text: str, action: Action, checked: bool | None = None) -> None:
        entry(into, text, partial(session.act, action), checked)

    entry(menu, "Force a move", lambda: hand.hold(overrides.Anywhere(view, pieces)))
    if words.boxes:
        boxes = submenu(menu, "Take off the map to" if hand.space is not None else "Put in another box")
        for box, title in words.boxes.items():
            act(boxes, title, overrides.SendToBox(pieces, box))
    if words.marks:
        marks = submenu(menu, "Markers")
        for mark, title in words.marks.items():
            on = all(mark in view.pieces[piece].marks for piece in pieces)
            act(marks, title, overrides.SetMark(pieces, mark, not on), on)
    named = pieces[:1] if len(session.tokens_for(pieces)) == 1 else pieces
    for id in named:
        own, piece = menu if len(pieces) == 1 else submenu(menu, session.counter(id).name), view.pieces[id]
        act(own, "Flip", overrides.Flip(id))
        if (steps := session.rules.steps(view, id)) > 1:
            losses = submenu(own, "Steps left")
            for lost in range(steps):
                act(losses, str(steps - lost), overrides.SetLosses(id, lost), lost == piece.losses)
        if piece.space is not None:
            facing = submenu(own, "Turn to face")
            for near in session.board.geometry.neighbours(piece.space):
                turn = overrides.ForceMove((id,), piece.space, near)
                act(facing, session.board.title(near), turn, near == piece.facing)
        entry(own, "Change the counter…", partial(_edit_counter, parent, session, view.state.units[id], "Change"))


def _add_counter(parent: QWidget, session: Session, template: Unit, space: Space) -> None:
    id = next(id for number in count(1) if (id := f"added-{number}") not in session.seen.pieces)
    _edit_counter(parent, session, replace(template, id=id, hex=space), "Add")


def _edit_counter(parent: QWidget, session: Session, unit: Unit, verb: str) -> None:
    # It loads a part of the editor.
    from efsdesk.gui.play.counter_form import CounterForm

    CounterForm(parent, session, unit, verb).open()


def _add_setting(
    menu: QMenu, session: Session, parent: QWidget, setting: Setting, value: Value, action: Callable[[Value], Action]
) -> None:
    def ask() -> None:
        before = value if isinstance(value, int) else 0
        NumberQuestion(parent, setting.title, before, lambda number: session.act(action(number))).open()

    if setting.choices:
        listed = submenu(menu, setting.title)
        for choice in setting.choices:
            name = session.rules.vocabulary.sides.get(choice) or choice.replace("-", " ").capitalize() or "None"
            entry(listed, name, partial(session.act, action(choice)), choice == str(value))
    else:
        entry(menu, f"{setting.title}: {value or 0}…", ask)
