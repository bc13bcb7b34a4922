PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard wordsworth/*.pyx wordsworth/kernels/*.h wordsworth/kernels/*.pxi \
	wordsworth/kernels/*/*.pxi)
SOURCES := pyproject.toml setup.py $(KERNELS)
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

.PHONY: demo test lint bench clean

demo: .venv/built
	$(BIN)/wordsworth squares --distinct --min-score 60 --random 3
	$(BIN)/wordsworth squares --count

test: .venv/tools
	$(BIN)/pytest --numprocesses auto

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter-out %.h,$(KERNELS))
	$(BIN)/mypy

bench: .venv/tools
	$(BIN)/pytest benchmarks --benchmark-columns=min,median,rounds

clean:
	rm -rf .venv build *.egg-info wordsworth/*.so

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/built: $(SOURCES) | $(BIN)/pip
	$(INSTALL) .
	touch $@

# Not every platform has every extra. Their tests are skipped there, but never in CI.
.venv/tools: $(SOURCES) | $(BIN)/pip
	$(INSTALL) '.[dev,plot,dask,openspiel,pettingzoo]' || { test -z "$$CI" && $(INSTALL) '.[dev]'; }
	touch $@ .venv/built
