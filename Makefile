PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
SCALE ?= 1
QUESTIONS := balance first_player ticket_win_rates souvenir_placement fairer_rule \
	usa_validation card_game_rules card_game_memory

.PHONY: install run browser test lint reports

install: $(INSTALLED)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

run: install
	$(BIN)/sfsim simulate --games 1M

browser: install
	PYTHON=$(BIN)/python bash .ci/browser

test: browser
	$(BIN)/python -m pytest -q -n 2

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reports: install
	for script in $(QUESTIONS) index; do \
		$(BIN)/python analysis/$$script.py --scale $(SCALE) || exit; \
	done
