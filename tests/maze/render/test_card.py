import pypdfium2
import pytest

from knobel import maze
from knobel.maze.geometry.rings import contacts_of
from knobel.maze.render.card import _SITES


@pytest.mark.parametrize(("language", "role"), [("en", "Defuser"), ("de", "Entschärfer")])
def test_the_card_is_one_page_whose_example_describes_its_picture(cli, tmp_path, language, role):
    assert cli("maze card --lang", language, "-o", tmp_path / "card.pdf").status == 0
    with pypdfium2.PdfDocument(tmp_path / "card.pdf") as document:
        (page,) = document
        text = page.get_textpage().get_text_bounded()
    assert role in text
    assert "…" not in text
    dictated = maze.parse(text[text.index("border:") :]).layout
    assert contacts_of(dictated.rings) == contacts_of(maze.Layout.from_sites(_SITES).rings)
