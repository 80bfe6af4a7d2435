"""Reasoning as a person does it. Each module is a family of techniques; `table` lists them all.

A finder takes a `Situation` and yields every step of its kind that it sees, the easiest first.
"""
