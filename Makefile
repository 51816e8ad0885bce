PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable

.PHONY: run test lint docs bench

run: .venv/runtime
	$(BIN)/fatelog demo

test: .venv/development
	$(BIN)/pytest -n auto -rs

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	bash .ci/typecheck
	$(BIN)/lint-imports

docs: .venv/development
	$(BIN)/python docs/generate.py

bench: .venv/development
	$(BIN)/python benchmarks/run.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("fatelog needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/development: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[postgres,dev]'
	@touch $@ .venv/runtime
