"""A spatial index, which keeps work on large mazes about linear however the cells cluster."""

from collections.abc import Callable, Iterator, Sequence

from knobel.maze.geometry.polygons import Bounds, Point, bounds

_LEAF_SIZE = 4


class BoxTree:
    """Shapes, each given by its corners, in nested bounding boxes."""

    def __init__(self, shapes: Sequence[Sequence[Point]], members: list[int] | None = None) -> None:
        self._members = list(range(len(shapes))) if members is None else members
        self._bounds = bounds([corner for member in self._members for corner in shapes[member]])
        self._halves: tuple[BoxTree, ...] = ()
        if len(self._members) > _LEAF_SIZE:
            left, bottom, right, top = self._bounds
            self._axis = axis = int(top - bottom > right - left)
            ordered = sorted(self._members, key=lambda member: shapes[member][0][axis])
            middle = len(ordered) // 2
            self._divide = shapes[ordered[middle]][0][axis]
            self._halves = BoxTree(shapes, ordered[:middle]), BoxTree(shapes, ordered[middle:])
            self._members = []

    def search(self, origin: Point, is_in_reach: Callable[[Bounds], bool]) -> Iterator[int]:
        """The indexes of the shapes in all boxes in reach, those near `origin` first."""
        waiting = [self]
        while waiting:
            tree = waiting.pop()
            if not is_in_reach(tree._bounds):
                continue
            yield from tree._members
            if tree._halves:
                waiting += tree._halves[:: -1 if origin[tree._axis] < tree._divide else 1]

    def near(self, corners: Sequence[Point], margin: float) -> Iterator[int]:
        """At least those shapes that come within `margin` of the box round these corners."""
        left, bottom, right, top = bounds(corners)
        return self.search(
            corners[0],
            lambda box: max(box[0] - right, left - box[2], box[1] - top, bottom - box[3]) <= margin,
        )
