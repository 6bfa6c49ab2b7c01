"""A whole Axis half-turn of Smolensk against the computer, with every input and every prompt counted.

An input is a press of a mouse button (a click or a drag), a key with its modifiers, or a turn of the wheel.
A prompt is a question card, an obligation on the desk, or any decision but a phase's own free play.
Nothing scrolls the map for free.
"""

from PySide6.QtCore import QEvent, QObject, QPoint

from efsdesk.engine.answers import EndPhase
from efsdesk.engine.worksheet import CLEARED
from efsdesk.formats import open_file
from efsdesk.gui.play.solo.glide import PACES
from efsdesk.gui.settings import Settings
from tests.gui.driver import SHIFT, Table

STACKS, ATTACKS, MOST_INPUTS, MOST_PROMPTS = 25, 5, 35, 6
LONG = 120_000
INPUTS = (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)


class CountedTable(Table):
    def start_counting(self):
        self.inputs, self.prompts = [], []
        self._watcher = Watcher(self)
        self.page.session.asked.connect(self._asked)

    def keys(self, *chords):
        self.inputs += chords
        super().keys(*chords)

    def drag(self, start, end, keys):
        self.show(start, end)
        self.down(self.hex(start), keys=keys)
        self.move(self.hex(start) + QPoint(12, 12))
        self.hover(end)
        self.drop(end)

    def show(self, *labels):
        """A hex that is out of sight or under a card costs the keys that bring it into view."""
        for key in ("Ctrl+0", "Esc"):
            if not all(map(self.in_sight, labels)):
                self.keys(key)
        assert all(map(self.in_sight, labels))

    def in_sight(self, label):
        canvas = self.page.canvas
        pixel = canvas.pixel_of(self.space(label)).toPoint()
        return canvas.rect().contains(pixel) and canvas.childAt(pixel) is canvas.viewport()

    def _asked(self):
        if question := self.page.session.question:
            self.prompts.append(question.text)


class Watcher(QObject):
    def __init__(self, table):
        super().__init__(table.window)
        self._table = table
        table.window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() in INPUTS:
            self._table.inputs.append("mouse")
        return False


def axis_stacks(state):
    return {id: piece.space for id, piece in state.pieces.items() if piece.side == "axis" and piece.space is not None}


def best_targets(game, count):
    """The enemy hexes that are best attacked as things stand, no two of them close together."""
    planner, grid = game.rules.planner(game.seen, "axis"), game.scenario.board.grid
    front = {near for space in axis_stacks(game.state).values() for near in grid.neighbours(space)}
    chances = {}
    for space in sorted(front):
        if planner.refusal(space) is None:
            trial = game.copy()
            trial.act(planner.toggle(space))
            (forecast,) = trial.rules.planner(trial.seen, "axis").forecasts()
            if forecast.sheet.outcomes:
                chances[space] = forecast.sheet.outcomes[CLEARED]
    chosen = []
    for space in sorted(chances, key=chances.get, reverse=True):
        if all(grid.distance(space, other) > 2 for other in chosen):
            chosen.append(space)
    return chosen[:count]


def moved_stacks(game, start):
    """The starting stacks that have lost a unit to a move. An advance or a retreat does not count."""
    moves = [entry.action for entry in game.history[: game.done] if entry.action.kind == "move"]
    return {start[id] for move in moves for id in move.pieces if id in start}


def send_the_corps_that_lags_most(table, start, targets, sent):
    """Shift+drag it towards the nearest of the attacks."""
    game, stacks = table.game, table.page.session.picture.stacks
    idle = set(start.values()) - moved_stacks(game, start)

    def handles(corps):
        return sorted(space for space in idle if stacks[space][0].id in corps.units)

    formations = [corps for corps in game.rules.formations(game.seen, "axis") if corps.name not in sent]
    corps = max(formations, key=lambda corps: len(handles(corps)))
    sent.add(corps.name)
    handle = handles(corps)[0]
    goal = min(targets, key=lambda target: game.scenario.board.grid.distance(handle, target))
    table.drag(table.label(handle), table.label(goal), keys=SHIFT)


def play_on_until_handing_over(table):
    """Each phase is ended, and each other decision is counted and given its first answer."""
    game, session, resolver = table.game, table.page.session, table.page.desk.resolver

    def handed_over():
        return game.rules.phasing(game.seen) == "soviet"

    def waits_for_the_player():
        return not session.watching and not (resolver.running and table.page.desk.desk.go_on and not session.question)

    while True:
        table.qtbot.waitUntil(lambda: handed_over() or waits_for_the_player(), timeout=LONG)
        if handed_over():
            return
        assert len(table.inputs) <= MOST_INPUTS, table.inputs
        main = session.main_offer
        if session.question:
            table.keys("Return")
            continue
        if duties := table.page.desk.desk and table.page.desk.desk.duties:
            table.prompts.append(duties[-1].text)
            table.press("Leave", table.page.desk)
            continue
        if main is None or not isinstance(main.action, EndPhase):
            table.prompts.append(table.prompt.title)
        if table.page.desk.all.isVisible() and not resolver.running:
            table.click(table.page.desk.all)
        elif main and not main.refusal:
            table.keys("Ctrl+Return")
        elif table.lit:
            table.click_hex(min(table.lit))
        else:
            table.press(next(offer.label for offer in table.prompt.offers if not offer.refusal))


def test_a_half_turn_of_25_stacks_and_5_attacks_takes_at_most_35_inputs_and_6_prompts(qtbot, monkeypatch):
    # The computer's pace is the default one, with its waiting taken out.
    monkeypatch.setitem(PACES, Settings().speed, PACES["instant"])
    game = open_file("smolensk").game(1)
    game.journal = game.journal.seated("soviet", "computer:easy", 0)
    table = CountedTable.of_game(qtbot, game)
    start, targets, sent = axis_stacks(game.state), best_targets(game, ATTACKS), set()
    table.start_counting()

    for space in targets:
        table.click_hex(table.label(space), keys=SHIFT)
    table.keys("G", "Return")
    while len(moved_stacks(game, start)) < STACKS:
        send_the_corps_that_lags_most(table, start, targets, sent)
    table.keys("Ctrl+Return")
    if table.page.session.question:
        table.keys("Return")
    for choice in ("Cheapest", "Safest hex", "All that fit"):
        table.press(choice, table.page.desk)
    play_on_until_handing_over(table)

    rolled = {line.space for line in game.log() if "CBT-13" in line.rules and line.kind == "roll"}
    print(f"{len(moved_stacks(game, start))} stacks, {len(table.inputs)} inputs, {len(table.prompts)} prompts")
    assert len(rolled) >= ATTACKS
    assert len(table.inputs) <= MOST_INPUTS, table.inputs
    assert len(table.prompts) <= MOST_PROMPTS, table.prompts
