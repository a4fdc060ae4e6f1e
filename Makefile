# Needs only Python 3.11+ and make.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Deno, from PyPI, fetches and runs the JavaScript linter, so that nothing needs Node.
BIOME := $(BIN)/deno run --quiet --allow-all npm:@biomejs/biome@2.6.11
# Installing also compiles the translations.
INSTALLED_FROM := pyproject.toml constraints.txt $(wildcard bot/locale/*/LC_MESSAGES/*.po)
# Or each of the many processes compiles the code again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test check chaos bench

install: .venv/installed

run: .venv/installed
	$(BIN)/dragonbowl serve $(if $(PORT),--port $(PORT))

# More workers than a small machine has cores, since a test often waits for the bot or a process.
test: .venv/dev-installed
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

check: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIOME) lint --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

chaos: .venv/dev-installed
	$(BIN)/python -m tests.chaos $(ARGS)

bench: .venv/dev-installed
	$(PIP) --editable '.[bench]'
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: $(INSTALLED_FROM) | $(BIN)/python
	$(PIP) --editable .
	$(BIN)/python -m core.games.dragon.computer.compiling
	@touch $@

.venv/dev-installed: $(INSTALLED_FROM) | $(BIN)/python
	$(PIP) --editable '.[dev]'
	$(BIN)/python -m core.games.dragon.computer.compiling
	@touch .venv/installed $@
