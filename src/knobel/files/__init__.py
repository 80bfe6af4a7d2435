"""Streamed text, JSON values and atomic writes. It knows no puzzle."""
