"""Reading and writing mazes. Every format yields the same `Puzzle`."""
