from dataclasses import replace

import pytest
from playwright.sync_api import expect

from knobel import sudoku

from helpers.booklets import pages_of


@pytest.mark.slow
def test_the_editor_rates_each_change_and_offers_spare_clues(page):
    grid = next(sudoku.generate(size=6, clues=14, seed=1))
    shorter = (
        replace(grid, values=grid.values[:cell] + b"\0" + grid.values[cell + 1 :])
        for cell, value in enumerate(grid.values)
        if value
    )
    ratings = [sudoku.rate(it) for it in shorter if sudoku.solve(it).status == "unique"]
    texts = [f"{it.rating} ({it.level})" for it in ratings]
    page.goto("/#/sudoku")
    page.get_by_label("Size and symbols").last.select_option("1-6")
    page.get_by_role("button", name="Empty grid").click()
    page.get_by_text("For setters").click()
    expect(page.locator(".rating-panel")).to_contain_text("once it has exactly one solution")
    page.get_by_role("gridcell").first.click()
    page.keyboard.type("".join(symbol or "." for symbol in grid.cells))
    expect(page.locator(".rating-panel")).to_contain_text(f"Rating: {grid.rating} (easy)")
    expect(page.locator(".spare-clues span")).to_have_text(texts)
    expect(page.locator(".board .spare")).to_have_count(len(texts))
    page.locator(".spare-clues button").last.click()
    expect(page.get_by_text("13 clues", exact=True)).to_be_visible()
    expect(page.locator(".rating-panel")).to_contain_text(f"Rating: {texts[-1]}")


@pytest.mark.slow
def test_a_form_makes_a_booklet(page):
    page.goto("/#/sudoku")
    page.get_by_role("button", name="Make a booklet").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Title").fill("Holidays")
    form.get_by_label("Size and symbols").select_option("1-9")
    form.get_by_label("medium").fill("0")
    with page.expect_download() as download:
        form.get_by_role("button", name="Make the PDF").click()
    expect(form).to_contain_text("The booklet is in your downloads.")
    puzzles, solutions = pages_of(download.value.path())
    assert (len(puzzles.squares), len(solutions.squares)) == (4, 4)
    assert "Holidays" in puzzles.text
