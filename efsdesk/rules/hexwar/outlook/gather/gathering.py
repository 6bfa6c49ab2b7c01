"""From the best force to moves that the referee has allowed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from efsdesk.board import Space
from efsdesk.engine.actions import RefusedError
from efsdesk.engine.game import Game
from efsdesk.rules.hexwar.actions import Move
from efsdesk.rules.hexwar.outlook.attacks import Valuation
from efsdesk.rules.hexwar.outlook.gather.posts import Field, Limits, Post
from efsdesk.rules.hexwar.outlook.gather.search import Search
from efsdesk.rules.hexwar.outlook.gather.weighing import Scales, in_order
from efsdesk.rules.hexwar.outlook.outlook import Outlook
from efsdesk.rules.hexwar.outlook.referee import P

_ATTEMPTS = 12


class Gathered(NamedTuple):
    """`posts` are the attackers, those who block or make room, and the `depots`, in the order of their moves.

    `worth` is as `weighing.worth` gives it, but no more than is enough.
    """

    posts: tuple[Post, ...]
    depots: tuple[str, ...]
    value: Valuation
    worth: float


def gather(
    outlook: Outlook[P], target: Space, limits: Limits | None = None, earlier: Sequence[Post] = ()
) -> Gathered | None:
    """The best attack on a hex that this phase's moves allow, with the fewest units, or None if none is legal.

    `weighing.worth` says what is best. `earlier` are the posts of other attacks, whose moves come first. Attackers
    keep out of hexes that would oblige another attack, unless they have no chance of the hex without them.
    """
    moves = {post.unit: post.hex for post in earlier if post.moves}
    limits, refused = replace(limits or Limits(), entered=set(moves.values())), list[frozenset[str]]()
    then = outlook.after(moves) if moves else outlook
    for _ in range(_ATTEMPTS):
        field = Field(then, outlook.reach, target, limits, binding=False)
        search = Search(Scales(field, refused))
        best = search.best()
        if field.bound_hexes and (best is None or search.merit[0] <= 0):
            bolder = Search(Scales(Field(then, outlook.reach, target, limits, binding=True), refused))
            other = bolder.best()
            if best is None or bolder.merit[0] > 0:
                search, best = bolder, other
        if best is None:
            return None
        posts = (*in_order(field, best.force), *best.depots)
        stuck = _stuck(outlook, earlier, posts)
        if not stuck:
            return Gathered(posts, tuple(post.unit for post in best.depots), best.value, float(search.merit[0]))
        refused.append(stuck)
    return None


def _stuck(outlook: Outlook[P], earlier: Sequence[Post], posts: Sequence[Post]) -> frozenset[str]:
    """A few units that the referee will not let all move, or none. Some limits show only as moves are made."""
    movers = [post for post in posts if post.moves]
    made = _allowed(outlook, earlier, movers) if movers else 0
    if made == len(movers):
        return frozenset()
    culprits, last = movers[:made], movers[made]
    for post in movers[:made]:
        fewer = [other for other in culprits if other != post]
        if _allowed(outlook, earlier, [*fewer, last]) <= len(fewer):
            culprits = fewer
    return frozenset(post.unit for post in (*culprits, last))


def _allowed(outlook: Outlook[P], earlier: Sequence[Post], movers: Sequence[Post]) -> int:
    """How many of these moves are made before one fails. They are made in a copy that holds no secret."""
    game = Game(outlook.now.scenario, outlook.now.state)
    first = [post for post in earlier if post.moves]
    for count, post in enumerate([*first, *movers], -len(first)):
        try:
            game.act(Move((post.unit,), post.hex))
        except RefusedError:
            return max(count, 0)
    return len(movers)
