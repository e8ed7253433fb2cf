PYTHON ?= python3
BIN := .venv/bin
PROTOS := $(wildcard protos/barsmith/v1/*.proto)
STUBS ?= clients/python

.PHONY: run test check stubs benchmark

run: .venv/.serving
	$(BIN)/barsmith serve

test: check node_modules
	$(BIN)/pytest

check: .venv/.developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	@fresh=$$(mktemp -d) && trap 'rm -r $$fresh' EXIT && $(MAKE) -s stubs STUBS=$$fresh && \
	diff -r -x __pycache__ -x __init__.py $$fresh/barsmith/v1 $(STUBS)/barsmith/v1 || \
	{ echo "The stubs are stale: run make stubs"; exit 1; }

stubs: .venv/.developing
	$(BIN)/python -m grpc_tools.protoc -Iprotos --python_out=$(STUBS) --pyi_out=$(STUBS) $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -Iprotos --grpc_python_out=$(STUBS) barsmith/v1/gateway.proto

benchmark: .venv/.developing
	$(BIN)/python benchmarks/latency.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.serving: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.developing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
