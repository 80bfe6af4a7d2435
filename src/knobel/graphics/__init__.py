"""One description of a drawing, and its writers for SVG and PDF. It knows no puzzle."""
