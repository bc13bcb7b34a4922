PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# The build tools stay in .venv, so that later builds redo only what has changed.
INSTALL := $(PIP) --no-build-isolation --editable

CYTHON_FILES := $(wildcard wordsworth/*.pyx wordsworth/*.pxd wordsworth/kernels/*.pyx \
	wordsworth/kernels/*.pxd wordsworth/kernels/*/*.pxi)
HEADERS := $(wildcard wordsworth/kernels/*.h wordsworth/kernels/*/*.h)
MODULES := $(subst /,.,$(basename $(filter %.pyx,$(CYTHON_FILES))))

.PHONY: demo build test lint docs bench clean

demo: build
	$(BIN)/wordsworth squares --distinct --min-score 60 --random 3
	$(BIN)/wordsworth squares --count

build: .venv/compiled

test: .venv/tools build
	$(BIN)/pytest --numprocesses auto

lint: .venv/tools build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(CYTHON_FILES)
	$(BIN)/mypy
	$(BIN)/stubtest --concise --mypy-config-file pyproject.toml $(MODULES)
	$(BIN)/lint-imports

docs: .venv/tools build
	$(BIN)/sphinx-build -W --keep-going -q docs build/docs

bench: .venv/tools build
	$(BIN)/pytest benchmarks --benchmark-columns=min,median,rounds

clean:
	rm -rf .venv build *.egg-info
	find wordsworth -name '*.so' -delete

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(PIP) 'setuptools>=77' 'Cython>=3.1'
	$(INSTALL) .
	touch $@

.venv/compiled: setup.py $(CYTHON_FILES) $(HEADERS) | .venv/installed
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

# Not every platform has every extra. Their tests are skipped there, but never in CI.
.venv/tools: .venv/installed
	$(INSTALL) '.[dev,plot,dask,openspiel,pettingzoo]' || { test -z "$$CI" && $(INSTALL) '.[dev]'; }
	touch $@
