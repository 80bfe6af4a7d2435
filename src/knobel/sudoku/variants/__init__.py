"""Shapes that are no plain grid: their tables, their units' roles, and the named kinds."""
