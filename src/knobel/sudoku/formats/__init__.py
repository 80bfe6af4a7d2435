"""Reading and writing puzzles.

`reading` chooses a reader by the file's content. Every reader ends in a `RawGrid`, the texts of a
square of cells, and `raw_grid` settles its alphabet and boxes.
"""
