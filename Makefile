PYTHON ?= python3
BIN = .venv/bin

.PHONY: rank serve test lint reference compiled lowest
rank: .venv/installed
	$(BIN)/golf rank

serve: .venv/installed-serve
	$(BIN)/golf serve $(ARGS)

test: .venv/compiled
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

reference: .venv/installed-dev
	$(BIN)/python docs/make_reference.py docs/reference.md

compiled: .venv/compiled

# The everyday commands, with the lowest version of each dependency that pyproject.toml allows.
lowest:
	rm -rf .venv/lowest
	$(PYTHON) -m venv .venv/lowest
	.venv/lowest/bin/python -m pip install --quiet --disable-pip-version-check . \
		$$(sed -n '/^dependencies/,/^]/s/^ *"\(.*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml)
	mkdir .venv/lowest/work
	cd .venv/lowest/work && ../bin/golf init --examples && ../bin/golf check && ../bin/golf rank

.venv/made: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "golfbench needs Python 3.11 or later: make PYTHON=python3.12")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	touch $@

.venv/installed: .venv/made
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-serve: .venv/made
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[serve,search]'
	touch $@

# There are over a hundred of these packages, and uv installs them four times as fast as pip.
.venv/installed-dev: .venv/made
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/python -m uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	touch $@

# Only `make lint` needs Node.
node_modules/installed: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# Fills numba's cache, since some tests need the compiled parts and commands do not wait for them.
.venv/compiled: .venv/installed-dev $(shell find harness -path '*/free/*.py' -o -path '*/deflate/*.py') \
		$(addprefix harness/golfbench/,search/expression.py search/operators.py syntax/precedence.py)
	$(BIN)/python -c "from golfbench.search.free import KERNELS as k; \
		from golfbench.tools.pack.deflate import ENCODER as e; \
		e.compiling(); assert k.wait() and e.wait()"
	touch $@
