"""The keyboard: history and completion."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import (
    Completer,
    DynamicCompleter,
    NestedCompleter,
    PathCompleter,
    WordCompleter,
)
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from knobel.cli.sudoku.shell.commands import Interpreter
from knobel.cli.sudoku.shell.vocabulary import COMMANDS, own_mode, own_word
from knobel.files.storage import data_folder
from knobel.messages import _
from knobel.sudoku.play.moves import AutoFill


def prompted_lines(interpreter: Interpreter) -> Iterator[str]:
    def completer() -> Completer:
        operands: dict[str, Completer] = {
            "save": PathCompleter(expanduser=True),
            "load": PathCompleter(expanduser=True),
            "auto": WordCompleter(list(map(own_mode, get_args(AutoFill)))),
            "goto": WordCompleter(list(interpreter.game.marks), sentence=True),
        }
        return NestedCompleter(
            {word: operands.get(name) for name in COMMANDS for word in (own_word(name), name)}
        )

    folder = data_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    has_folder = os.access(folder, os.W_OK)
    session: PromptSession[str] = PromptSession(
        history=FileHistory(folder / "history") if has_folder else InMemoryHistory(),
        completer=DynamicCompleter(completer),
        # A menu would need empty lines, and push the board off a small screen.
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        reserve_space_for_menu=0,
    )
    placeholder: str | None = _("(type 'help' for the commands)")
    while True:
        try:
            line = session.prompt("> ", placeholder=placeholder)
        except EOFError:
            return
        placeholder = ""
        if line.strip():
            yield line
