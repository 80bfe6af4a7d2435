"""The layouts in which people and programs write a grid."""

import io
from itertools import cycle

from knobel import sudoku

from helpers.support import as_line, as_rows, rows_of

KINDS = [
    ((2, 2), "1-4"),
    ((2, 3), "1-6"),
    ((2, 4), "1-8"),
    ((3, 3), "1-9"),
    ((3, 3), "A-I"),
    ((3, 4), "1-C"),
    ((3, 4), "1-12"),
    ((4, 4), "0-F"),
    ((4, 4), "1-G"),
    ((4, 4), "A-P"),
    ((4, 4), "1-16"),
    ((5, 5), "A-Y"),
    ((5, 5), "1-25"),
    ((6, 6), "0-Z"),
    ((6, 6), "1-36"),
]


def is_wide(grid):
    return len(grid.symbols[-1]) > 1


def grouped(grid, blank, joint, between_boxes, edge=""):
    width = max(map(len, grid.symbols))
    joint = " " if is_wide(grid) else joint
    return [
        edge.lstrip()
        + between_boxes.join(
            joint.join(cell.rjust(width) for cell in row[left : left + grid.box[1]])
            for left in range(0, grid.size, grid.box[1])
        )
        + edge.rstrip()
        for row in rows_of(grid, blank)
    ]


def banded(grid, lines, rule, *, outer=False):
    bands = ["\n".join(lines[top : top + grid.box[0]]) for top in range(0, grid.size, grid.box[0])]
    text = f"\n{rule}\n".join(bands)
    return f"{rule}\n{text}\n{rule}" if outer else text


def framed(grid, blank, joint, bar):
    lines = grouped(grid, blank, joint, bar, edge=bar)
    rule = "".join("+" if char == "|" else "-" for char in lines[0])
    return banded(grid, lines, rule, outer=True)


def labelled(grid, blank, joint, corner):
    labels = grid.symbols if grid.symbols[0] == "0" else [str(n + 1) for n in range(grid.size)]
    rows = [[label, *row] for label, row in zip(labels, rows_of(grid, blank), strict=True)]
    width = 2 if joint == " " else 0
    return "\n".join(joint.join(c.rjust(width) for c in row) for row in [[corner, *labels], *rows])


def labelled_frame(grid, blank):
    lines = grouped(grid, blank, "", "|", edge="|")
    return "\n".join(f"{number:2} {line}" for number, line in enumerate(lines, 1))


def markdown(grid):
    head = [str(number + 1) for number in range(grid.size)]
    rows = [head, ["---"] * grid.size, *rows_of(grid, "")]
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)


def joined(grid, blank, between_cells, between_rows):
    return between_rows.join(map(between_cells.join, rows_of(grid, blank)))


def read_all(text, **options):
    errors = []
    return list(sudoku.read(io.StringIO(text), on_error=errors.append, **options)), errors


LAYOUTS = {
    "rows": lambda grid, blank: "\n".join(grouped(grid, blank, "", " " * is_wide(grid))),
    "spaced": lambda grid, blank: as_rows(grid, blank, " "),
    "double spaced": lambda grid, blank: as_rows(grid, blank, " ").replace("\n", "\n\n"),
    "groups": lambda grid, blank: banded(grid, grouped(grid, blank, "", " "), ""),
    "bars": lambda grid, blank: banded(grid, grouped(grid, blank, "", "|"), "-" * 50),
    "frame": lambda grid, blank: framed(grid, blank, " ", " | "),
    "box drawing": lambda grid, blank: framed(grid, ".", " ", " | ").translate(
        str.maketrans("|-+.", "│─┼·")
    ),
    "spaces as blanks": lambda grid, blank: framed(grid, " ", " ", " | "),
    "packed spaces as blanks": lambda grid, blank: framed(grid, " ", "", "|"),
    "markdown": lambda grid, blank: markdown(grid),
    "markdown without labels": lambda grid, blank: "\n".join(
        markdown(grid).split("\n")[line] for line in (2, 1, *range(3, grid.size + 2))
    ),
    "column labels": lambda grid, blank: "\n".join(
        " ".join(line.split()[bool(number) :])
        for number, line in enumerate(labelled(grid, blank, " ", "").split("\n"))
    ),
    "csv": lambda grid, blank: as_rows(grid, blank, ","),
    "csv with empty fields": lambda grid, blank: as_rows(grid, "", ","),
    "semicolons": lambda grid, blank: as_rows(grid, "", ";").replace("\n", ";\n"),
    "tabs": lambda grid, blank: as_rows(grid, "", "\t"),
    "labels": lambda grid, blank: labelled(grid, blank, " ", ""),
    "labels with a corner": lambda grid, blank: labelled(grid, blank, " ", "+"),
    "labelled csv": lambda grid, blank: labelled(grid, "", ",", ""),
    "labelled frame": labelled_frame,
    "python": lambda grid, blank: (
        "grid = [\n" + "".join(f"    {row},\n" for row in rows_of(grid, blank)) + "]"
    ),
    "c": lambda grid, blank: "int grid[N][N] = {{" + joined(grid, blank, ",", "},\n  {") + "}};",
    "numpy": lambda grid, blank: "[[" + joined(grid, blank, " ", "]\n [") + "]]",
    "latex": lambda grid, blank: (
        "\\begin{tabular}{*{9}{|c}|}\n\\hline\n"
        + joined(grid, " ", " & ", " \\\\ \\hline\n")
        + " \\\\\n\\end{tabular}"
    ),
    "side text": lambda grid, blank: "\n".join(
        f"{line}    {remark}".rstrip()
        for line, remark in zip(
            framed(grid, " ", " ", " | ").split("\n"), cycle(["Keys", "", "w - Go up", "12:30"])
        )
    ),
    "one line": lambda grid, blank: (
        " ".join(as_rows(grid, blank, " " * is_wide(grid)).split())
        if is_wide(grid)
        else as_line(grid, blank)
    ),
}
