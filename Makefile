PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock
NPX := npx --no-install
TYPES := static/server-types.d.ts
PRINT_TYPES := $(BIN)/python -m tests.browser_types \
  | $(NPX) json2ts --ignoreMinAndMaxItems --bannerComment '// Written by `make types` from the Python types. Do not edit.' \
  | $(NPX) biome format --stdin-file-path $(TYPES)

.PHONY: run test coverage bench lint format chromium lock floors vendor docs types animation pictures

run: .venv/runs
	$(BIN)/hexplain $(ARGS)

test: .venv/develops node_modules/.installed chromium
	$(BIN)/pytest $(ARGS)

coverage: .venv/develops
	$(BIN)/pytest tests --cov=webapp --cov-branch --cov-report=term-missing:skip-covered $(ARGS)

bench: .venv/develops chromium
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/develops node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(NPX) biome ci --error-on-warnings .
	$(PRINT_TYPES) | diff $(TYPES) - || { echo "$(TYPES) is stale: run make types." >&2; exit 1; }
	$(NPX) tsc

types: .venv/develops node_modules/.installed
	$(PRINT_TYPES) > $(TYPES)

format: .venv/develops node_modules/.installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(NPX) biome check --write .

# One on PATH, else Playwright's, else Debian's when root.
chromium: .venv/develops
	@test -n "$$HEXPLAIN_CHROMIUM" || command -v chromium || command -v chromium-browser \
	  || $(BIN)/playwright install chromium \
	  || { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq chromium; } \
	  || { echo "No Chromium: install one, or set HEXPLAIN_CHROMIUM to its path." >&2; exit 1; }

docs: .venv/develops
	$(BIN)/python -m tests.docs

animation: .venv/develops chromium
	$(BIN)/python -m e2e.animation docs/pictures/turn.webp

pictures: .venv/develops chromium
	$(BIN)/python -m e2e.game_pictures docs/pictures
	$(BIN)/python -m e2e.tutorial docs/pictures

lock:
	uv pip compile --universal --python-version 3.11 --extra dev --no-header --no-annotate \
	  pyproject.toml --output-file requirements.lock

# Installs the oldest version that pyproject.toml allows of each dependency, and tests on those.
floors:
	uv venv --quiet --clear --python 3.11 .venv/floors
	uv pip install --quiet --python .venv/floors --resolution lowest-direct --editable .
	uv pip freeze --quiet --python .venv/floors --exclude-editable > .venv/floors/versions.txt
	uv pip install --quiet --python .venv/floors --constraint .venv/floors/versions.txt --editable '.[dev]'
	.venv/floors/bin/pytest $(or $(ARGS),tests/server tests/formats tests/test_cli.py e2e/test_lose_nothing.py)

vendor: .venv/develops node_modules/.installed
	mkdir -p static/vendor/lit-html/directives static/vendor/socket.io static/vendor/inter
	cp $(addprefix node_modules/lit-html/,LICENSE lit-html.js directive.js directive-helpers.js) static/vendor/lit-html/
	cp $(addprefix node_modules/lit-html/directives/,guard.js live.js repeat.js) static/vendor/lit-html/directives/
	cp $(addprefix node_modules/socket.io-client/,LICENSE dist/socket.io.esm.min.js) static/vendor/socket.io/
	cp $(addprefix node_modules/@fontsource-variable/inter/,LICENSE files/inter-latin-wght-normal.woff2) static/vendor/inter/
	$(BIN)/fonttools varLib.instancer -q --update-name-table static/vendor/inter/*.woff2 wght=600 -o .venv/inter.woff2
	$(BIN)/fonttools ttLib.woff2 decompress .venv/inter.woff2 -o static/vendor/inter/inter-semibold.ttf
	$(BIN)/python -m tests.vendor_icons

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexplain needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/develops: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/runs

node_modules/.installed: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
