"""Links joined end to end, for writing and drawing routes."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=int | tuple[float, ...])


def chains(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """Runs from end or junction to end or junction, then closed loops, always in the same order."""
    onward: defaultdict[Node, list[Node]] = defaultdict(list)
    for a, b in sorted(links):
        onward[a].append(b)
        onward[b].append(a)
    ends = {node for node, others in onward.items() if len(others) != 2}
    found = []
    for start in [*sorted(ends), *sorted(onward)]:
        while onward[start]:
            chain = [start]
            while onward[chain[-1]] and (len(chain) == 1 or chain[-1] not in ends):
                step = onward[chain[-1]].pop(0)
                onward[step].remove(chain[-1])
                chain.append(step)
            found.append(chain)
    return found
