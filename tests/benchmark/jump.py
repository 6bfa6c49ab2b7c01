"""How long a jump on the timeline takes in a long game, until the map is drawn: python -m tests.benchmark.jump"""

import os
import random
import statistics
import tempfile
import time

from PySide6.QtWidgets import QApplication

from efsdesk.engine.answers import EndPhase
from efsdesk.formats import open_file
from efsdesk.gui.play.page import PlayPage
from efsdesk.gui.style import apply_style
from efsdesk.gui.window import MainWindow
from efsdesk.opponent.simple import RandomPlayer

ACTIONS = 2000


def long_game():
    game, player = open_file("smolensk").game(1), RandomPlayer("1")
    while game.done < ACTIONS and not game.over:
        # Of two choices it takes one that keeps the phase open, or the game would end too soon.
        choices = [player.choose(game.rules, game.seen, game.prompt()) for _ in range(2)]
        game.act(min(choices, key=lambda action: isinstance(action, EndPhase)))
    return game


def main():
    app, game = QApplication(["efsdesk", "-platform", "offscreen"]), long_game()
    apply_style(app)
    window = MainWindow()
    window.resize(1920, 1080)
    window.push(page := PlayPage(game, window.settings))
    window.show()
    page.panes.timeline.open()
    app.processEvents()
    page.canvas.snapshot()
    times, work = [], []
    for done in [0, game.done - 1, 1, game.done, *random.Random(1).sample(range(game.done), 20)]:
        began, used = time.perf_counter(), time.thread_time()
        page.session.look_at(done)
        window.grab()
        times.append(time.perf_counter() - began)
        work.append(time.thread_time() - used)
    print(f"{game.done} actions: a jump takes {statistics.median(times):.2f} s, and at most {max(times):.2f} s")
    print(f"Of that, at most {max(work):.2f} s is processor time")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EFSDESK_HOME"] = home
        main()
