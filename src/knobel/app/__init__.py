"""What the pages can ask for. It knows no web framework, and holds no rule of a puzzle."""
