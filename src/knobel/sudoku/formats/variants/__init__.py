"""The formats in which variants are exchanged."""
