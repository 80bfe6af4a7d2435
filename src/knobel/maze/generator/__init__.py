"""Random modules and pencil mazes."""
