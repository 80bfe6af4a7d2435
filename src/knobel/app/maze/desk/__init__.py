"""The expert's desk. The page keeps its state, and sends it back with each action."""
