PYTHON ?= python$(shell cat .python-version)
CORES ?= all
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run test lint setup bench calibrate growth lock oracles schema

run: setup
	$(BIN)/hubsieve run --cores $(CORES)

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: setup
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/snakemake --lint

setup: .venv/ready

.venv/ready: envs/requirements.txt pyproject.toml .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --requirement envs/requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q scripts/hubsieve
	touch $@

bench: setup
	$(BIN)/python -m benchmarks.run
	$(BIN)/python -m benchmarks.modules

calibrate: setup
	$(BIN)/python -m benchmarks.calibration

growth: setup
	$(BIN)/python -m benchmarks.growth

lock: setup
	$(BIN)/python envs/lock.py

schema: setup
	$(BIN)/python -m hubsieve.workflow.configuration

oracles:
	for script in tests/oracles/make_*.R; do Rscript $$script || exit; done
