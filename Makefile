PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard wordsworth/*.pyx wordsworth/kernels/*.h wordsworth/kernels/*.pxi \
	wordsworth/kernels/*/*.pxi)

.PHONY: demo test lint bench clean

demo: .venv/built
	$(BIN)/wordsworth squares --distinct --min-score 60 --random 3
	$(BIN)/wordsworth squares --count

test: .venv/tools
	$(BIN)/pytest --numprocesses auto

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter-out %.h,$(KERNELS))
	$(BIN)/mypy

bench: .venv/tools
	$(BIN)/pytest benchmarks --benchmark-columns=min,median,rounds

clean:
	rm -rf .venv build *.egg-info wordsworth/*.so

.venv/built: pyproject.toml setup.py $(KERNELS)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | .venv/built
	$(BIN)/pip install --quiet --editable '.[dev,plot,dask,openspiel,pettingzoo]'
	touch $@
