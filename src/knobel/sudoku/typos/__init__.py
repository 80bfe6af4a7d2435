"""Repairs for a mistyped puzzle."""
