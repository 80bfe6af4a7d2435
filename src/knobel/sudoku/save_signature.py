"""How a saved game is recognised. Unlike reading one, this needs no pydantic."""

import webencodings

FORMAT = "knobel-sudoku-game"


def is_saved_game(content: bytes) -> bool:
    """Does it claim to be one? It may still be damaged."""
    return FORMAT in webencodings.decode(content, "utf-8")[0]
