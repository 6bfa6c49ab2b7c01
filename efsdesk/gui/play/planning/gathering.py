"""Marking targets, and Gather: the commands, and the question that waits while the ghosts are shown."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from efsdesk.board import Space
from efsdesk.engine.planning.attack_plans import Planner, Proposal
from efsdesk.gui.canvas import Canvas
from efsdesk.gui.commands import Command
from efsdesk.gui.play.board.hand import Hand
from efsdesk.gui.play.board.tool import PlayTool
from efsdesk.gui.play.planning.ghosts import Ghosts
from efsdesk.gui.play.planning.overruns import light_overruns
from efsdesk.gui.play.planning.targets import MarkedTargets
from efsdesk.gui.play.session import Question
from efsdesk.gui.widgets import button, entry, waiting

_GESTURES = [
    ("Shift+click an enemy hex", "Mark it as a target, or take the mark off"),
    ("Click or drag one of Gather's ghosts", "Leave that move out, or end it elsewhere"),
    ("Space, then Delete or a full stop", "Choose the next ghost, then leave it out or shift it round the target"),
]
_GATHER = "Propose the moves that give the best attacks with the fewest units"
_ADVICE = "Click a ghost to leave it out, or drag it elsewhere."


class Gathering(QObject):
    """`button` shows while there are targets. `ghosts` are those of the proposal that waits."""

    def __init__(self, canvas: Canvas, hand: Hand, tool: PlayTool) -> None:
        super().__init__(hand)
        self._canvas, self._hand, self._tool, self._session = canvas, hand, tool, hand.session
        self.targets = MarkedTargets(canvas, hand, tool.aim)
        self.ghosts: Ghosts | None = None
        self._question: Question | None = None
        self._tool_before = canvas.tool
        self.button = button("Gather", self.gather_all, "quiet", tip=f"{_GATHER} (G)")
        tool.painters.append(self.targets.paint)
        tool.mark_target = self._shift_clicked
        hand.menu_parts.append(self._add_entries)
        self._session.asked.connect(self._asked)
        hand.changed.connect(self._show_button)
        self._show_button()
        light_overruns(hand)

    def commands(self) -> list[Command]:
        if self._session.rules.vocabulary.areas:
            return []
        mark = "The enemy hex at the pointer or the cursor. Again takes the mark off"
        return [
            Command("Game", "Mark as a target", lambda: self.mark(self._aimed_at()), ("A",), mark, 1),
            Command("Game", "Gather", self.gather, ("G",), f"{_GATHER}, on this hex and on the marked targets", 1),
        ]

    def gestures(self) -> list[tuple[str, str]]:
        return [] if self._session.rules.vocabulary.areas else _GESTURES

    def mark(self, space: Space | None) -> None:
        """Or take its mark off."""
        if (planner := self._planner_for(space)) and space is not None:
            self._session.act(planner.toggle(space))

    def gather(self) -> None:
        """For the marked targets, and the enemy hex at the pointer."""
        planner, space = self.targets.planner, self._aimed_at()
        marked = planner.targets if planner else ()
        aimed = [space] if planner and space is not None and not planner.refusal(space) else []
        self._propose([*dict.fromkeys([*marked, *aimed])])

    def gather_all(self) -> None:
        self._propose(list(self.targets.planner.targets) if self.targets.planner else [])

    def _aimed_at(self) -> Space | None:
        return self._hand.space if self._tool.aim.space is None else self._tool.aim.space

    def _planner_for(self, space: Space | None) -> Planner | None:
        """None, once the player has been told why."""
        planner = self.targets.planner
        if planner is None:
            why = self._session.hands_off or "Attacks are planned in your own turn"
        elif space is None:
            why = "Point at an enemy hex first"
        elif refusal := planner.refusal(space):
            why = refusal
        else:
            return planner
        self._session.said.emit(str(why))
        return None

    def _propose(self, targets: list[Space]) -> None:
        session, planner = self._session, self._planner_for(targets[0] if targets else None)
        if planner is None:
            return
        session.ask(None)
        self._hand.clear()
        with waiting():
            proposal = planner.gather(targets)
        if not proposal.assignments:
            session.said.emit("No legal attack can be gathered: too few free units can get there")
            return
        self.ghosts = Ghosts(self._canvas, session, proposal, self._show, self.targets.paint)
        moves = len(self.ghosts.cells())
        count = "One unit moves" if moves == 1 else f"{moves} units move"
        text = f"{count}. {_ADVICE}" if moves else "No unit need move."
        self._question = Question(text, "Accept", partial(self._accept, planner, self.ghosts), "Gather")
        self._tool.aim.hide_cursor()
        self._tool_before = self._canvas.tool
        self._canvas.set_tool(self.ghosts)
        session.ask(self._question)
        self._canvas.reveal(targets[-1])
        self._show(proposal)

    def _show(self, proposal: Proposal) -> None:
        """The units that would move are faded where they stand."""
        pieces = self._session.seen.pieces
        self._canvas.lifted = {unit for unit, to, _ in proposal.assignments if to != pieces[unit].space}
        self.targets.propose(proposal)

    def _accept(self, planner: Planner, ghosts: Ghosts) -> None:
        self._session.act_all(planner.actions(ghosts.proposal), "Nothing has moved: ")

    def _asked(self) -> None:
        if self.ghosts and self._session.question is not self._question:
            self.ghosts, self._canvas.lifted = None, ()
            self._canvas.set_tool(self._tool_before)
            self.targets.propose(None)

    def _show_button(self) -> None:
        shown = self.targets.forecasts
        planner = self.targets.planner if shown else None
        self.button.setVisible(planner is not None and planner.refusal(shown[0].target) is None)

    def _can_mark(self, space: Space) -> bool:
        session = self._session
        foreign = any(counter.side != session.prompt.side for counter in session.stack_at(space))
        planner = self.targets.planner if foreign else None
        return planner is not None and planner.refusal(space) is None

    def _shift_clicked(self, space: Space) -> bool:
        markable = self._can_mark(space)
        if markable:
            self.mark(space)
        return markable

    def _add_entries(self, menu: QMenu) -> None:
        space = self._hand.space
        if space is not None and self._can_mark(space):
            menu.addSeparator()
            mark = "Take the target mark off" if space in self.targets.tags else "Mark as a target"
            entry(menu, mark, partial(self.mark, space))
            entry(menu, "Gather an attack on it", partial(self._propose, [space]))
