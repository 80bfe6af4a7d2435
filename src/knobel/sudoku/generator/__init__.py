"""Setting puzzles: fill a grid at random, then take clues away until the order is met."""
