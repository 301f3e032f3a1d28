# Everything is installed into .venv, at the versions in requirements.lock, when it is first needed.

VENV ?= .venv
BIN := $(VENV)/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)

# pip is told not to compile everything, so Python must be free to cache the modules that are used.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test bench lint format install-check pictures catalogues lock clean
.NOTPARALLEL:

run: $(VENV)/.bot
	@mode=$$($(BIN)/holdshort mode) || exit 1; \
	if [ "$$mode" = discord ]; then \
		echo "DISCORD_TOKEN is set: starting the bot on Discord."; \
		exec $(BIN)/holdshort; \
	else \
		echo "DISCORD_TOKEN is not set: starting the demo. To play on Discord, see docs/hosting.md."; \
		exec $(MAKE) --no-print-directory demo; \
	fi

demo: $(VENV)/.demo
	@exec $(BIN)/holdshort demo $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

bench: $(VENV)/.dev $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.catalogues check

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

install-check: $(VENV)/.dev
	.ci/check-install $(BIN)/python $(SOURCE)

pictures: $(VENV)/.bot
	$(BIN)/holdshort render airport --players 4 --seed 1 --turn 64 --out docs/pictures/airport.png
	$(BIN)/holdshort render aeropoly --players 4 --seed 11 --turn 30 --out docs/pictures/aeropoly.png
	$(BIN)/holdshort render jumbojet --players 4 --seed 1 --turn 56 --out docs/pictures/jumbojet.png
	$(BIN)/holdshort render hubs --players 1 --seed 1 --turn 11 --out docs/pictures/hubs.png

catalogues: $(VENV)/.dev
	$(BIN)/python -m scripts.catalogues update

lock: $(VENV)/.dev
	$(BIN)/python -m pip install -q uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --all-extras --no-header \
		pyproject.toml -o requirements.lock

clean:
	rm -rf $(VENV) build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(VENV)/.made:
	@test -n "$(PYTHON)" || { echo "Hold Short needs Python 3.11 or later. Install it, or set PYTHON."; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.bot $(VENV)/.demo $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: $(VENV)/.made pyproject.toml requirements.lock
	@echo "Installing the $* packages into $(VENV) ..."
	@$(BIN)/python -m pip install -q --disable-pip-version-check --no-compile -c requirements.lock \
		-e '.$(if $(filter bot,$*),,[$*])'
	@touch $@ $(VENV)/.bot
