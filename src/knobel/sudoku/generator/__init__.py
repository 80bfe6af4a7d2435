"""Making puzzles to order: from a random solution by taking clues away, or for a fixed pattern."""
