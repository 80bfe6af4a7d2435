"""How long work reports on itself, and how its caller stops it."""

from collections.abc import Callable

# Called now and then with the amount done so far. It may raise to stop the work.
Progress = Callable[[int], object]


def ignore_progress(_done: int) -> None:
    pass
