"""Mazes as pictures, tables and booklets."""
