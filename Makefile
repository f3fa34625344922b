PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt

.PHONY: run test lint browsers screenshots load faults compare fixtures

run: .venv/.run
	$(BIN)/durak $(ARGS)

test: .venv/.dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m compileall -q game durak_site
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

browsers: .venv/.dev
	$(BIN)/pytest tests/browser/other_engines.py

screenshots: .venv/.dev
	$(BIN)/pytest tests/browser/screenshots.py

# "load" comes second: at the start of a line it is a directive of make.
faults load compare: .venv/.dev
	$(BIN)/python -m tests.bench.$@ $(ARGS)

fixtures: .venv/.dev
	$(BIN)/python -m tests.releases.make $(RELEASE)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Durak needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml .ci/constraints.txt | $(BIN)/python
	$(INSTALL) --editable . babel
	@touch $@

.venv/.dev: pyproject.toml .ci/constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run
