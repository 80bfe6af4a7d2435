"""Grids and steps as pictures and booklets."""
