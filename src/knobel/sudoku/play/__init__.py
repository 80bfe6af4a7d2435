"""The assistant. A game is a puzzle and a tree of moves; the board is derived by replay."""
