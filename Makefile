# Everything is installed into a private environment, .venv.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# One more than CI has cores, since many tests wait for a window or a socket.
WORKERS ?= 3

.PHONY: start build run test bench reference publish clean clean-build clean-data clean-exe

start: build
	@$(MAKE) --no-print-directory run

build: $(VENV)/.built
	@$(BIN)/python -m compileall -q core frontend plugins

run:
	@test -x $(BIN)/glowsnake || { echo "Glowsnake is not built yet. Run: make start" >&2; exit 1; }
	$(BIN)/glowsnake $(ARGS)

test: $(VENV)/.built-for-tests
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@$(BIN)/python -m compileall -q core frontend plugins
	$(BIN)/pytest -n $(WORKERS) $(ARGS)

bench: build
	$(BIN)/python benchmarks/run.py $(ARGS)

reference: build
	$(BIN)/python scripts/write_reference.py

publish: $(VENV)/.built-for-publishing
	$(BIN)/python scripts/publish.py

# The data goes first, since finding it needs the environment.
clean: clean-data
	@$(MAKE) --no-print-directory clean-build

clean-data: build
	$(BIN)/python scripts/clean_data.py

clean-build:
	rm -rf $(VENV) build .mypy_cache .ruff_cache .pytest_cache .import_linter_cache .hypothesis
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

clean-exe:
	rm -rf dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Glowsnake needs Python 3.11 or later. Install the package python3, or name yours: make PYTHON=python3.11" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
	  echo "Python cannot make an environment. Install the package python3-venv." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.built: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.built-for-tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.built

$(VENV)/.built-for-publishing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[publish]'
	@touch $@ $(VENV)/.built
