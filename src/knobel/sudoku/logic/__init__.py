"""Reasoning as a person does it. `catalogue` lists the techniques, and `techniques` has them.

A finder takes a `Situation` and yields every step of its kind that it sees, the easiest first.
"""
