"""Line features joined into long strokes, which is how both rivers and routes are traced."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from efsdesk.board import Point


def joined(lines: Sequence[BaseGeometry]) -> list[shapely.LineString]:
    """Lines merged where just two meet end to end, longest first. A ring is cut, so that it has ends."""
    found: list[shapely.LineString] = []
    for line in shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(lines))):
        points = shapely.get_coordinates(line)
        if line.length > 4 * shapely.Point(points[0]).distance(shapely.Point(points[-1])) and len(points) > 3:
            third = len(points) // 3
            found += map(shapely.LineString, (points[: third + 1], points[third:-third], points[-third - 1 :]))
        else:
            found.append(line)
    return sorted((line for line in found if line.length), key=lambda line: -line.length)


def tips(line: shapely.LineString) -> tuple[Point, Point]:
    first, last = shapely.get_coordinates(line)[[0, -1]].tolist()
    return (first[0], first[1]), (last[0], last[1])


def meetings(lines: Sequence[shapely.LineString], gap: float) -> Iterator[tuple[int, int, int]]:
    """Each stroke, its end (0 or -1), and another stroke that this end touches or all but touches."""
    tree = shapely.STRtree(lines)
    for index, line in enumerate(lines):
        for end, tip in zip((0, -1), tips(line), strict=True):
            for other in sorted(tree.query(shapely.Point(tip), "dwithin", gap).tolist()):
                if other != index:
                    yield index, end, other
