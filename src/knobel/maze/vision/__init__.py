"""Modules in screenshots. All of it needs the `pictures` extra."""
