"""Reading and writing puzzles.

Text goes through three stages: `rows` finds the cells of each line, `blocks` finds the square
grids among the rows, and `drafts` settles each grid's alphabet and boxes. The other formats feed
into one of those stages.
"""
