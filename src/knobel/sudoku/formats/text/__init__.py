"""The stages of reading free text: lines, then rows of cells, then square grids."""
