"""The finders, one module for each family of techniques."""
