PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
CATALOGUE := src/knobel/locale/de.po

.PHONY: run test lint setup messages

run: setup
	$(BIN)/knobel sudoku solve examples/hexadoku.txt
	$(BIN)/knobel maze solve examples/maze.json --explain

test: setup
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml CMakeLists.txt $(wildcard kernel/*)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# Adds new messages to the German catalogue, and drops those no longer used.
messages: setup
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output --project=knobel -o .venv/knobel.pot src
	$(BIN)/pybabel -q update -l de -i .venv/knobel.pot -o $(CATALOGUE) \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
