"""Measuring in the real window. Run as a module with a task and a file, it prints its samples as JSON."""

import json
import os
import random
import sys
import time

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from efsdesk.engine.game import Game
from efsdesk.formats import open_file, resolve
from efsdesk.opponent.simple import PassivePlayer
from tests.benchmark import start as opening
from tests.benchmark.clock import Samples, peak_megabytes
from tests.benchmark.planning import follow_tag
from tests.durability.program import run_with

CANVAS = QSize(*opening.CANVAS)
PAN_STEP, PAN_FRAMES, MOVES, STROKES, TRAILS = 30, 40, 40, 20, 100
LEFT, MIDDLE, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
NO_KEY = Qt.KeyboardModifier.NoModifier


class Bench(QObject):
    """Sends the canvas mouse events, and times each gesture until the frame that follows it is on the screen."""

    def __init__(self, window, samples):
        super().__init__()
        self.window, self.page, self.canvas, self.samples = window, window.page, window.page.canvas, samples
        self.middle = QPointF(CANVAS.width() / 2, CANVAS.height() / 2)
        self._frames = 0
        self.canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self._frames += event.type() == QEvent.Type.Paint
        return False

    def time(self, name, gesture, whole=False):
        """With `whole`, until the frame in which nothing is left rough."""
        with self.samples.timing(name):
            before = self._frames
            gesture()
            QApplication.sendPostedEvents()
            while self._frames == before or (whole and not self.canvas.complete):
                QApplication.processEvents()

    def settle(self):
        opening.settle(self.window)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def pause(self, seconds=0.05):
        """Even the quickest player takes this long between gestures."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.settle()
            time.sleep(0.005)

    def rest(self):
        """A player looks at the map before the first move."""
        loop = QEventLoop()
        QTimer.singleShot(2500, loop.quit)
        loop.exec()

    def look_at(self, point, zoom=1):
        self.canvas.set_zoom(zoom)
        self.canvas.centerOn(point)
        self.canvas.refresh()
        self.settle()

    def send(self, kind, pixel, button, buttons):
        viewport = self.canvas.viewport()
        QApplication.sendEvent(viewport, QMouseEvent(kind, pixel, viewport.mapToGlobal(pixel), button, buttons, NO_KEY))

    def hover(self, pixel):
        self.send(QEvent.Type.MouseMove, pixel, NO_BUTTON, NO_BUTTON)

    def press(self, pixel, button=LEFT):
        self.send(QEvent.Type.MouseButtonPress, pixel, button, button)

    def drag(self, pixel, button=LEFT):
        self.send(QEvent.Type.MouseMove, pixel, NO_BUTTON, button)

    def release(self, pixel, button=LEFT):
        self.send(QEvent.Type.MouseButtonRelease, pixel, button, NO_BUTTON)

    def stroke(self, start, end):
        self.press(start)
        self.drag(end)
        self.release(end)

    def wheel(self, notches):
        turn, phase = QPointF(0, 120 * notches).toPoint(), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(self.middle, self.middle, turn * 0, turn, NO_BUTTON, NO_KEY, phase, False)
        QApplication.sendEvent(self.canvas.viewport(), event)


def pan(bench, zoom, start, suffix=""):
    """The map is dragged along the front over ground never drawn at this zoom, then back over the same."""
    canvas = bench.canvas
    bench.look_at(start, zoom)
    room = (canvas.bounds.height() - start.y()) * canvas.transform().m11()
    for name, step in (("cold", PAN_STEP), ("warm", -PAN_STEP)):
        bench.press(bench.middle, MIDDLE)
        for n in range(1, 1 + min(PAN_FRAMES, int(room / PAN_STEP))):
            at = bench.middle - QPointF(0, n * step)
            bench.time(f"pan {name} {zoom:.0%}{suffix}", lambda at=at: bench.drag(at, MIDDLE))
        bench.release(QPointF(-1, -1), MIDDLE)
        bench.settle()


def zoom(bench):
    """Out to the whole map and in to the limit, a notch to a frame."""
    bench.look_at(bench.canvas.bounds.center())
    for notch in (-1, 1):
        before = None
        while bench.canvas.zoom != before:
            before = bench.canvas.zoom
            bench.time("zoom", lambda notch=notch: (bench.wheel(notch), bench.canvas.refresh()))
        bench.settle()


def sharpen(bench):
    """From one notch of the wheel until nothing is rough, at zooms that have not been drawn."""
    bench.look_at(bench.canvas.bounds.center(), 1.7)
    for _ in range(7):
        bench.time("sharp", lambda: (bench.wheel(-1), bench.canvas.refresh()), whole=True)


def move(bench, name, pointing, drop="drop", undo="undo"):
    """With `pointing` the mouse comes to the stack a moment before it is pressed. A finger on a screen does not."""
    first, began = len(bench.samples[drop]), bench.page.session.game.done
    session, hand, canvas, chance = bench.page.session, bench.page.hand, bench.canvas, random.Random(1)
    for space in nearest_stacks(bench):
        bench.look_at(QPointF(*canvas.shape.centre(space)))
        start = canvas.pixel_of(space)
        if pointing:
            bench.hover(start)
        bench.pause()
        bench.time(name, lambda start=start: (bench.press(start), bench.drag(start + QPointF(12, 12))))
        lit = hand.held.lit if hand.held else {}
        seen = canvas.visible().adjusted(100, 100, -100, -100)
        plain = [
            s for s, to in lit.items() if to.action.summary.kind == "move" and seen.contains(*canvas.shape.centre(s))
        ]
        end, done = canvas.pixel_of(chance.choice(plain)) if plain else start, session.game.done
        bench.drag(end)
        bench.pause()
        if plain:
            bench.time(drop, lambda end=end: bench.release(end), whole=True)
            assert session.game.done == done + 1
        else:
            bench.release(end)
            hand.clear()
        if len(bench.samples[drop]) == first + MOVES:
            break
    while session.game.done > began:
        bench.pause()
        bench.time(undo, lambda: (session.undo(), session.answer(True)), whole=True)


def pan_late(bench):
    """Over the trails of a phase that is well under way, with the supply overlay on."""
    session, canvas, chance = bench.page.session, bench.canvas, random.Random(2)
    game, centre = session.game, canvas.bounds.center()
    for space in nearest_stacks(bench)[:TRAILS]:
        reach = game.pick_up([game.seen.at(space)[0].id])
        if plain := [to.action for to in getattr(reach, "lit", {}).values() if to.action.summary.kind == "move"]:
            game.act(chance.choice(plain))
    session.refresh()
    bench.page.situation.catch_up()
    bench.page.shadings.toggle("supply", session.prompt.side)
    pan(bench, 1, centre - QPointF(0, min(PAN_FRAMES * PAN_STEP, centre.y() / 2)), " late")


def move_under_command(bench):
    """In the Soviet Motorized phase each move asks the HQs again about every unit, so it costs the most."""
    session, game, passive = bench.page.session, bench.page.session.game, PassivePlayer("")
    bench.page.shadings.switched_on.clear()
    while game.state.phase != "soviet-motorized-movement":
        game.act(passive.choose(game.rules, game.seen, game.prompt()))
    session.refresh()
    bench.page.cards.dismiss()
    move(bench, "commanded pick up", True, "commanded drop", "commanded undo")


def nearest_stacks(bench):
    session, canvas = bench.page.session, bench.canvas
    spaces, centre = {session.seen.pieces[id].space for id in session.prompt.waiting} - {None}, canvas.bounds.center()
    return sorted(spaces, key=lambda space: (QPointF(*canvas.shape.centre(space)) - centre).manhattanLength())


def paint(bench, name, *inks):
    """A stroke is timed from the press, through three hexes, to the release. Each is then undone."""
    page = bench.page
    page.show_tab("Map")
    bench.look_at(bench.canvas.bounds.center())
    for ink in inks:
        page.map_palette.inks[ink].click()
        for n in range(STROKES):
            start, before = QPointF(350 + 300 * (n % 5), 250 + 180 * (n // 5)), page.session.settled
            bench.pause()
            bench.time(name, lambda start=start: bench.stroke(start, start + QPointF(130, 0)), whole=True)
            if page.session.settled is before:
                # That road or river was there already.
                bench.samples[name].pop()
        for _ in range(STROKES):
            bench.pause()
            bench.time("undo stroke", lambda: (page.session.undo(), bench.canvas.refresh()), whole=True)
    assert len(bench.samples[name]) > STROKES


def supply(samples, file):
    """The first trace of a game meets the map for the first time. Later ones have only the armies to work out."""
    with samples.timing("load"):
        game = open_file(file).game(1)
    # Nothing is remembered from loading, and each round lifts another counter of each side, so no trace is reused.
    game = Game(game.scenario, game.state)
    sides = [
        [p.id for p in game.state.pieces.values() if p.side == side and len(game.seen.at(p.space)) == 1]
        for side in game.rules.vocabulary.sides
    ]
    for n, lifted in enumerate(list(zip(*sides, strict=False))[:6]):
        pieces = game.state.pieces | {id: replace(game.state.pieces[id], space=None) for id in lifted}
        position = game.rules.position(game.seen.scenario, replace(game.state, pieces=pieces))
        with samples.timing("supply" if n else "first supply"):
            game.rules.supplied(position)


def finish(samples):
    samples.print_profiles()
    print(json.dumps(samples), flush=True)
    os._exit(0)


def measure(task, file, samples, window):
    if task == "edit":
        from efsdesk.gui.edit.entry import Editor

        Editor(window).edit(resolve(file))
    bench = Bench(window, samples)
    bench.settle()
    if task == "edit":
        paint(bench, "brush", ("terrain", "swamp"), ("terrain", "woods"))
        road = "minor-road" if "minor-road" in bench.page.session.words.routes else "road"
        paint(bench, "pen", ("border", "river"), ("route", road))
    elif task == "play":
        bench.page.cards.dismiss()
        # Or the front would wait for the first rest, and be missing from the pans and zooms.
        bench.page.situation.catch_up()
        bounds = bench.canvas.bounds
        pan(bench, 1, QPointF(bounds.center().x(), 750))
        pan(bench, 0.4, QPointF(bounds.center().x(), bounds.height() / 4))
        zoom(bench)
        sharpen(bench)
        bench.rest()
        move(bench, "pick up unannounced", pointing=False)
        move(bench, "pick up", pointing=True)
        follow_tag(bench, nearest_stacks(bench))
        pan_late(bench)
        if bench.page.session.rules.name == "efs":
            move_under_command(bench)
    samples["memory"].append(peak_megabytes())
    finish(samples)


def main(task, file):
    samples = Samples()
    if task == "rules":
        supply(samples, file)
        finish(samples)
    arguments = [] if task == "edit" else [file]
    run_with(
        lambda window: measure(task, file, samples, window),
        *arguments,
        before_showing=opening.enlarge,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
