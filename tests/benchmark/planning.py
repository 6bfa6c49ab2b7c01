"""A target's tag under a drag, in the real window. By itself: `python -m tests.benchmark.planning`."""

import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QPointF

DRAGS = 12


def follow_tag(bench, stacks):
    """Mark an enemy that a stack can reach, and carry the stack round it. Each step is timed to its frame."""
    session, hand, canvas, dragged = bench.page.session, bench.page.hand, bench.canvas, 0
    grid, enemy = session.board.grid, session.seen.foe(session.prompt.side)
    for space in stacks:
        targets = [near for near in grid.within(space, 3) if session.seen.troops(near, enemy)]
        lit = getattr(session.pick_up(hand.movers_in(space)), "lit", {}) if targets else {}
        moves = {end for end, to in lit.items() if to.style != "overrun"}
        target = max(targets, key=lambda near: len(moves.intersection(grid.neighbours(near))), default=None)
        if target is None or len(posts := sorted(moves.intersection(grid.neighbours(target)))) < 2:
            continue
        bench.look_at(QPointF(*canvas.shape.centre(target)))
        bench.page.gathering.mark(target)
        start = canvas.pixel_of(space)
        bench.press(start)
        bench.drag(start + QPointF(12, 12))
        bench.pause(0.3)
        for post in posts * 2:
            before = bench.page.gathering.targets.forecasts
            bench.time("target tag", lambda post=post: bench.drag(canvas.pixel_of(post)))
            assert bench.page.gathering.targets.forecasts is not before
        bench.release(QPointF(-1, -1))
        hand.clear()
        session.undo()
        dragged += 1
        if dragged == DRAGS:
            break


def main():
    from tests.benchmark import start, window
    from tests.benchmark.campaigns import write_campaign
    from tests.benchmark.clock import Samples, p95
    from tests.durability.program import run_with

    def measure(opened):
        bench = window.Bench(opened, Samples())
        bench.page.cards.dismiss()
        bench.rest()
        follow_tag(bench, window.nearest_stacks(bench))
        spent = bench.samples["target tag"]
        print(f"| A target's tag under a drag, p95 of {len(spent)} | {p95(spent):.1f} ms |", file=sys.stderr)
        window.finish(bench.samples)

    file = Path(tempfile.mkdtemp()) / "campaign.toml"
    write_campaign(file, 200, 150, 3000)
    run_with(measure, str(file), before_showing=start.enlarge)


if __name__ == "__main__":
    main()
