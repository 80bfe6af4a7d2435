"""The same puzzle with another look. This shares no logic with the product."""

from knobel import sudoku
from knobel.sudoku.shape import shape_of


def disguised(grid, rng):
    size, (height, width) = grid.size, grid.box

    def lines(together):
        bands = rng.sample(range(size // together), size // together)
        return [
            band * together + it for band in bands for it in rng.sample(range(together), together)
        ]

    rows, columns, names = lines(height), lines(width), [0, *rng.sample(range(1, size + 1), size)]
    matrix = [[names[grid.values[row * size + column]] for column in columns] for row in rows]
    if rng.random() < 0.5:
        matrix, height, width = zip(*matrix, strict=True), width, height
    values = bytes(value for row in matrix for value in row)
    return sudoku.Grid(shape_of(height, width), grid.symbols, values)
