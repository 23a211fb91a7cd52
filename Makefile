# `make run`, `make test` and `make flash` each set up what they need.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run flash test lint bench soak hardware

run: .venv/.base
	$(BIN)/pyramid sim

flash: .venv/.base
	$(BIN)/pyramid flash $(if $(PORT),--port $(PORT)) $(if $(IMAGE),--image $(IMAGE))

test: .venv/.base
	$(BIN)/pytest -n auto

.venv/.base: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e .
	touch $@
