"""Least-cost search over any states: a space, or a space and how it was entered."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

Node = TypeVar("Node", bound=Hashable)


class Found(Struct, Generic[Node], frozen=True):
    """`costs` holds every node reached, cheapest first."""

    costs: dict[Node, int]
    previous: dict[Node, Node]

    def path(self, node: Node) -> list[Node]:
        """From the start that reached the node, to the node."""
        path = [node]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def cheapest(
    starts: Mapping[Node, int],
    steps: Callable[[Node], Iterable[tuple[Node, int]]],
    limit: int | None = None,
    goal: Callable[[Node], bool] | None = None,
) -> Found[Node]:
    """Search out to a cost of `limit`, or until a node meets `goal`. Of equal routes the first found wins."""
    found: Found[Node] = Found({}, {})
    for node in settling(found, starts, steps, limit):
        if goal is not None and goal(node):
            break
    return found


def settling(
    found: Found[Node],
    starts: Mapping[Node, int],
    steps: Callable[[Node], Iterable[tuple[Node, int]]],
    limit: int | None = None,
) -> Iterator[Node]:
    """`cheapest`, a node at a time as it enters `found`, for a search that may be taken up again."""
    best = dict(starts)
    heap = [(cost, order, node) for order, (node, cost) in enumerate(starts.items())]
    heapq.heapify(heap)
    order = len(heap)
    while heap:
        cost, _, node = heapq.heappop(heap)
        if node in found.costs:
            continue
        found.costs[node] = cost
        yield node
        for onward, price in steps(node):
            total = cost + price
            if (limit is None or total <= limit) and total < best.get(onward, total + 1):
                best[onward] = total
                found.previous[onward] = node
                order += 1
                heapq.heappush(heap, (total, order, onward))


def flood(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]], limit: int | None = None) -> Found[Node]:
    """`cheapest` where every step costs 1, which needs no heap."""
    found: Found[Node] = Found(dict.fromkeys(starts, 0), {})
    front, depth = list(found.costs), 0
    while front and (limit is None or depth < limit):
        depth += 1
        reached = []
        for node in front:
            for step in onward(node):
                if step not in found.costs:
                    found.costs[step] = depth
                    found.previous[step] = node
                    reached.append(step)
        front = reached
    return found
