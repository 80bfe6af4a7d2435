"""The browser app. Its routes call the library, and it holds no rule of a puzzle."""
