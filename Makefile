PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# The build tools stay in .venv, so that later builds redo only what has changed.
INSTALL := WORDSWORTH_BUILDS=none $(PIP) --no-build-isolation --editable
COMPILE := $(BIN)/python setup.py --quiet build_ext --inplace

CYTHON_FILES := $(wildcard wordsworth/*.pyx wordsworth/*.pxd wordsworth/kernels/*.pyx \
	wordsworth/kernels/*.pxd wordsworth/kernels/*/*.pxi)
HEADERS := $(wildcard wordsworth/kernels/*.h wordsworth/kernels/*/*.h)
MODULES := $(subst /,.,$(basename $(filter %.pyx,$(CYTHON_FILES))))

# Python itself is not instrumented, so the sanitizer's library is loaded ahead of it.
SANITIZED := build/sanitize
SANITIZE_AFTER ?= .venv/tools
SANITIZE_BIN := $(dir $(SANITIZE_AFTER))bin
SANITIZING = PYTHONPATH="$(CURDIR)/$(SANITIZED)/lib" \
	LD_PRELOAD="$(shell $(CC) -print-file-name=libasan.so)" \
	ASAN_OPTIONS=detect_leaks=0:malloc_context_size=2 UBSAN_OPTIONS=print_stacktrace=1

# Kernels run up to a hundred times slower when sanitized or emulated, so this leaves out the
# longest tests.
LONGEST := improves or unbiased or in_the_endgame or finite_differences or real_list \
	or every_line_is_examined
KERNEL_TESTS := -k 'not ($(LONGEST))' \
	$(filter-out %/test_primitives.py %/test_parts.py,$(wildcard tests/kernels/test_*.py)) \
	tests/test_grid.py tests/game/test_arrays.py tests/squares/test_arrays.py tests/game/test_scoring.py tests/analysis/test_solve.py \
	tests/squares/test_enumerator.py tests/squares/test_fills.py \
	tests/lexicon/test_lines.py \
	tests/engine/test_league.py::test_only_games_for_two_have_a_league \
	tests/squares/test_api.py::test_the_largest_size \
	tests/squares/test_filler.py::test_restarts_neither_miss_nor_repeat_a_grid \
	tests/squares/test_filler.py::test_a_full_size_crossword_with_a_theme \
	tests/squares/test_search.py::test_the_best_the_first_and_some_at_random
SANITIZED_TESTS ?= --numprocesses auto --dist worksteal $(KERNEL_TESTS)
ARM_TESTS ?= $(KERNEL_TESTS) tests/test_golden.py

# Each dependency at the oldest version allowed, and the tests that lean on one.
FLOORS := build/floors
FLOOR_TESTS := tests/adapters tests/parallel/test_cluster.py tests/web/test_app.py \
	tests/cli/test_files.py tests/cli/test_squares.py \
	tests/test_grid.py tests/game/test_arrays.py tests/squares/test_arrays.py tests/game/test_display.py \
	$(patsubst %,tests/lexicon/test_%.py,answers hunspell lexicon reading) \
	tests/squares/test_puzzle_files.py tests/puzzles tests/tournament/test_tournament.py \
	tests/test_public_api.py::test_a_wrong_type_is_an_input_error \
	tests/test_golden.py::test_other_seeded_results_are_the_same

UNTIMED := --override-ini faulthandler_timeout=0
BENCHMARKS := $(BIN)/pytest benchmarks $(UNTIMED) --benchmark-columns=min,median,rounds \
	--benchmark-sort=name

.PHONY: demo build build-all develop test test-slow test-floors test-arm lint docs sanitize \
	bench bench-long clean

demo: build
	$(BIN)/wordsworth squares --distinct --min-score 60 --random 3
	$(BIN)/wordsworth squares --count

# Each compiles kernels while pip installs packages. Then bytecode is written, as an install would,
# for where Python is told not to write any.
build: SIDE_BY_SIDE := .venv/compiled-local .venv/installed
build-all: SIDE_BY_SIDE := .venv/compiled-all .venv/installed
develop: SIDE_BY_SIDE := .venv/compiled-all .venv/tools
build build-all develop:
	@$(MAKE) --silent --jobs 2 $(SIDE_BY_SIDE)
	@$(BIN)/python -m compileall -q wordsworth

test: develop
	$(BIN)/pytest --numprocesses auto --dist worksteal -m 'not slow'

test-slow: develop
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

test-floors: $(FLOORS)/installed build-all
	$(FLOORS)/bin/pytest --numprocesses auto --dist worksteal $(FLOOR_TESTS)

# The kernels' tests on an emulated 64-bit Arm. Building first spares it the running of Cython.
test-arm: build
	tests/on_arm.sh --quiet $(UNTIMED) $(ARM_TESTS)

lint: develop node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(CYTHON_FILES)
	$(BIN)/mypy
	$(BIN)/stubtest --concise --mypy-config-file pyproject.toml $(MODULES)
	$(BIN)/lint-imports --no-logo
	npm run --silent lint

docs: develop
	$(BIN)/sphinx-build -W --keep-going -q docs build/docs

# The kernels' tests under AddressSanitizer and UndefinedBehaviorSanitizer. Needs GCC on Linux.
sanitize: $(SANITIZE_AFTER)
	WORDSWORTH_SANITIZE=1 $(SANITIZE_BIN)/python setup.py --quiet build --build-base $(SANITIZED) \
		--build-lib $(SANITIZED)/lib
	$(SANITIZING) WORDSWORTH_PORTABLE=0 $(SANITIZE_BIN)/pytest --quiet --capture=sys $(SANITIZED_TESTS)
	$(SANITIZING) WORDSWORTH_PORTABLE=1 $(SANITIZE_BIN)/pytest --quiet --capture=sys $(SANITIZED_TESTS)

bench: develop
	$(BENCHMARKS) -m 'not long' $(BENCH_FLAGS)

bench-long: develop
	$(BENCHMARKS) -m long $(BENCH_FLAGS)

clean:
	rm -rf .venv node_modules build *.egg-info
	find wordsworth -name '*.so' -delete

$(BIN)/pip:
	@echo "Setting up .venv"
	$(PYTHON) -m venv .venv

.venv/build-tools: pyproject.toml | $(BIN)/pip
	$(PIP) 'setuptools>=77.0.3' 'Cython>=3.1'
	touch $@

.venv/installed: .venv/build-tools
	$(INSTALL) .
	touch $@

# A local build removes the others, and a full one includes it.
.venv/compiled-local: setup.py $(CYTHON_FILES) $(HEADERS) | .venv/build-tools
	@echo "Compiling the kernels for this processor"
	rm -f .venv/compiled-all
	WORDSWORTH_BUILDS=local $(COMPILE)
	touch $@

.venv/compiled-all: setup.py $(CYTHON_FILES) $(HEADERS) | .venv/build-tools
	@echo "Compiling every build of the kernels"
	WORDSWORTH_BUILDS=all $(COMPILE)
	touch $@ .venv/compiled-local

# Not every platform has every extra. Their tests are skipped there, but never in CI.
.venv/tools: .venv/build-tools
	$(INSTALL) '.[dev,plot,dask,gymnasium,openspiel,pettingzoo,web]' \
		|| { test -z "$$CI" && $(INSTALL) '.[dev,web]'; }
	touch $@ .venv/installed

# It finds the package, and the kernels that `make build-all` compiles, by a .pth file.
$(FLOORS)/installed: pyproject.toml tests/floors.py
	$(PYTHON) -m venv --clear $(FLOORS)
	$(PYTHON) tests/floors.py > $(FLOORS)/requirements.txt
	$(FLOORS)/bin/pip install --quiet --disable-pip-version-check --no-compile \
		--requirement $(FLOORS)/requirements.txt httpx hypothesis ipuz pexpect pytest pytest-xdist
	echo "$(CURDIR)" > "$$(echo $(FLOORS)/lib/*/site-packages)/wordsworth.pth"
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
