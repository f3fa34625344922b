PYTHON ?= python3
BIN := .venv/bin

.PHONY: run dev test lint chromium browsers screenshots load faults parts opening compare platforms phone fixtures .venv/.run .venv/.dev

run: .venv/.run
	$(BIN)/durak $(ARGS)

dev: .venv/.dev
	DURAK_DATA_DIR=.data $(BIN)/durak $(ARGS)

chromium: .venv/.dev
	$(BIN)/python -m tests.browser.chromium

opening phone screenshots: chromium

test: chromium
	$(BIN)/python -m compileall -q game durak_site
	$(BIN)/pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder -m "not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

browsers: .venv/.dev
	$(BIN)/pytest tests/browser/other_engines.py

screenshots: .venv/.dev
	$(BIN)/pytest tests/browser/screenshots.py tests/browser/previews.py

# "load" comes second: at the start of a line it is a directive of make.
faults load parts opening compare platforms phone: .venv/.dev
	$(BIN)/python -m tests.bench.$@ $(ARGS)

fixtures: .venv/.dev
	$(BIN)/python -m tests.releases.make $(RELEASE)

.venv/.run .venv/.dev:
	@$(PYTHON) .ci/prepare.py $(@:.venv/.%=%)
