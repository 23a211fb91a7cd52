# Every target sets up what it needs, inside .venv/, .tools/ and node_modules/.
PYTHON ?= python3
EVENTS ?= 1000000

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
BASE := .venv/.base
DEV := .venv/.dev
STUBS := .tools/stubs/.installed
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc
PYTHONS := 3.11 3.14

.PHONY: help run site flash test test-long lint format bench soak pictures hardware board lock wheels

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "make %-9s %s\n", $$1, $$2 }'

run: $(BASE) ## open the simulator in a browser
	$(BIN)/pyramid sim $(ARGS)

site: $(DEV) ## write the pyramid as a static web site, to build/site/
	$(BIN)/python -m pyramid_host._site

flash: $(BASE) ## put the firmware on a board (BOARD=cyd for the touch board, PORT=..., IMAGE=...)
	$(BIN)/pyramid flash $(if $(BOARD),--board "$(BOARD)") $(if $(PORT),--port "$(PORT)") $(if $(IMAGE),--image "$(IMAGE)") $(ARGS)

test: $(DEV) ## run the tests (ARGS=tests/runtimes for some of them)
	$(BIN)/pytest -n auto --dist worksteal -rs -m "not long" $(ARGS)

test-long: $(DEV) ## run the long searches and the pages in Chromium
	$(BIN)/pytest -n auto --dist worksteal -rs -m long $(ARGS)

lint: $(DEV) $(STUBS) ## check style and types, in Python and JavaScript; the firmware against the board's stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy host hardware
	$(BIN)/mypy --config-file mypy-firmware.ini
	$(BIN)/python -m tests.support.lint_javascript

format: $(DEV) ## sort imports and format the code
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

bench: $(DEV) ## measure against the targets (AREAS=...; WRITE=1 updates docs/reference/performance.md)
	$(BIN)/python -m tests.bench $(AREAS) $(if $(WRITE),--write)

soak: $(DEV) ## random keys, power cuts and syncs (EVENTS=...), then 200 new games on real MicroPython
	$(BIN)/python -m tests.soak --events $(EVENTS)
	$(BIN)/python -m tests.runtimes.game_changes

pictures: $(DEV) ## redraw the pictures of the panel and the pages in docs/images/
	$(BIN)/python -m tests.support.pictures docs/images

hardware: $(DEV) ## write the builder's kit: STL files, Gerbers, parts lists and key card
	$(BIN)/python -m hardware $(ARGS)

board: $(DEV) ## check the circuit board in KiCad 6
	$(BIN)/pytest -n auto tests/hardware/with_kicad.py

lock: $(BASE) ## pin new dependencies in constraints.txt (ARGS=--upgrade moves the old ones)
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file constraints.txt $(ARGS)

# esptool publishes only its source, which is pure Python.
wheels: $(DEV) ## check that the pinned packages install with no compiler on Linux, both Macs and Windows
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --constraints constraints.txt \
			--only-binary :all: --no-binary esptool --python-platform $$platform --python-version $$python >/dev/null \
			|| { echo "No wheel for Python $$python on $$platform" >&2; exit 1; }; \
	done; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(BASE): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(DEV): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev,hardware]'
	@touch $@ $(BASE)

# The stubs replace the standard library's, so they stay out of the virtual environment.
$(STUBS): Makefile | $(BIN)/pip
	rm -rf $(@D)
	$(INSTALL) --target $(@D) micropython-esp32-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2
	@touch $@
