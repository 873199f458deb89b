PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-sweeps test-cluster test-oldest test-browsers bench pictures check browser

run: .venv/.run
	@$(BIN)/steelage serve $(ARGS)

# The tests start many processes, which would each compile the project afresh if bytecode weren't kept.
test: .venv/.dev browser
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist worksteal -m "not sweep" $(ARGS)

test-sweeps: .venv/.dev browser
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 --dist worksteal -m sweep $(ARGS)

# The rules touch no database, and a browser can't tell which it is.
test-cluster: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m tests.cluster pytest --numprocesses 2 --dist worksteal \
		--ignore tests/rules --ignore tests/browser $(ARGS)

# The suite on the lowest version that pyproject.toml allows of each library.
OLDEST ?= .venv/oldest
test-oldest:
	$(PYTHON) -m venv --clear $(OLDEST)
	grep -oE '"[a-z][][a-z0-9-]*>=[0-9.]+' pyproject.toml | sed -E 's/"//; s/\[.*\]//; s/>=/==/' > $(OLDEST)/lowest.txt
	$(OLDEST)/bin/python -m pip install --quiet --constraint $(OLDEST)/lowest.txt --editable '.[dev,cluster]'
	PYTHONDONTWRITEBYTECODE= $(OLDEST)/bin/python -m pytest $(or $(ARGS),--numprocesses 2 --dist worksteal)

# A fight and a delve in Firefox and WebKit. Nothing else needs Selenium, so it has an environment of its own.
BROWSERS ?= .venv/browsers
test-browsers:
	$(PYTHON) -m venv $(BROWSERS)
	$(BROWSERS)/bin/python -m pip install --quiet --constraint constraints.txt --editable . httpx playwright pytest 'selenium>=4.51'
	$(BROWSERS)/bin/python -m tests.browser.chromium
	PYTHONDONTWRITEBYTECODE= $(BROWSERS)/bin/python -m tests.other_browsers $(ARGS)

bench: .venv/.dev browser
	$(BIN)/python -m tests.benchmarks

pictures: .venv/.dev browser
	$(BIN)/python -m tests.browser.manual_pictures $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

browser: .venv/.dev
	@$(BIN)/python -m tests.browser.chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Steel Age needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev,cluster]'
	@touch $@ .venv/.run
