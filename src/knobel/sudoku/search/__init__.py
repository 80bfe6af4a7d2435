"""Solving and counting, on the C++ kernel or on a SAT solver."""
