"""The commands with which a setter makes, compares and prints puzzles."""
