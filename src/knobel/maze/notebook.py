"""How layouts and mazes show in a notebook. `render` registers the drawings."""

from functools import singledispatch


@singledispatch
def notebook_svg(_subject: object) -> str | None:
    return None


class Drawable:
    def _repr_svg_(self) -> str | None:
        return notebook_svg(self)
