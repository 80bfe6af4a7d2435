"""A status line on the terminal, which appears once work has taken a while."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.live import Live

_SECONDS_BEFORE_SHOWING = 0.5
_SECONDS_BETWEEN_UPDATES = 0.1


class StatusLine:
    def __init__(self) -> None:
        self._started = monotonic()
        self._due = self._started + _SECONDS_BEFORE_SHOWING if sys.stderr.isatty() else float("inf")
        self._live: Live | None = None

    def is_due(self) -> bool:
        return monotonic() >= self._due

    def show(self, text: str) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if self._live is None:
            # Results on the same terminal then appear above the line, and are not wrapped.
            console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False)
            self._live = Live(
                console=console,
                transient=True,
                auto_refresh=False,
                redirect_stdout=sys.stdout.isatty(),
            )
            self._live.start()
        now = monotonic()
        self._live.update(Text(f"{text} ({now - self._started:.0f} s)"), refresh=True)
        self._due = now + _SECONDS_BETWEEN_UPDATES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._live:
            self._live.stop()
