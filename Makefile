PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo setup test check lock

demo: setup
	$(BIN)/nextbest demo

setup: .venv/installed
	@sh .ci/programs.sh
	$(BIN)/nextbest prepare

test: setup check
	$(BIN)/pytest -q

check: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Torch goes first and alone: asked for by another package, it comes as a 3 GB CUDA build.
.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock torch
	$(BIN)/pip install --quiet --no-deps --requirement requirements.lock --editable .
	touch $@

lock:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --extra s3 --no-annotate --no-header \
		pyproject.toml --output-file requirements.lock
	grep -Ev '^(nvidia-|cuda-|triton)' requirements.lock > requirements.tmp
	mv requirements.tmp requirements.lock
