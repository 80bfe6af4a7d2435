"""The time to read a module from a 1920x1080 screen. Run it on an idle machine.

With no other reader to compare, the peer does the first step of one: it decodes the same file and
runs OpenCV's line segment detector on it.
"""

import io
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from time import perf_counter

import cv2
import numpy as np
from screenshot_accuracy import made_module

from knobel import KnobelError, maze

from helpers.screenshots import cluttered_screen, png, views

SCREENS = 12


def read(content: bytes) -> None:
    (_puzzle,) = maze.read(io.BytesIO(content))


def refuse(content: bytes) -> None:
    with suppress(KnobelError):
        read(content)
        raise AssertionError("A screen without a module was read.")


def command(content: bytes) -> None:
    arguments = [sys.executable, "-m", "knobel", "maze", "convert", "-"]
    subprocess.run(arguments, input=content, capture_output=True, check=True)


def peer(content: bytes) -> None:
    levels = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_GRAYSCALE)
    cv2.createLineSegmentDetector().detect(levels)


def seconds(work: Callable[[bytes], None], content: bytes) -> float:
    start = perf_counter()
    work(content)
    return perf_counter() - start


def main() -> None:
    screens = [views(made_module(seed)[2], seed)["all"]() for seed in range(SCREENS)]
    empty = [png(cluttered_screen(seed)) for seed in range(SCREENS)]
    read(screens[0])
    for title, work, contents in (
        ("Read a module", read, screens),
        ("The whole command", command, screens),
        ("Refuse a screen without one", refuse, empty),
    ):
        ours, theirs = zip(
            *((seconds(work, it), seconds(peer, it)) for it in contents), strict=True
        )
        print(
            f"{title}: median {median(ours):.2f} s, worst {max(ours):.2f} s, "
            f"{median(ours) / median(theirs):.1f} times the line detector's time"
        )


if __name__ == "__main__":
    main()
