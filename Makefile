PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := $(CURDIR)/node_modules/.bin
PROTOS := $(wildcard protos/barsmith/v1/*.proto)
STUBS ?= clients/python
VSIX ?= $(CURDIR)/barsmith.vsix

.PHONY: run test check stubs bundles vsix benchmark

run: .venv/.serving
	$(BIN)/barsmith serve

test: check
	$(BIN)/pytest --numprocesses 2 --dist loadfile

check: .venv/.developing node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	$(BIN)/buf generate
	$(NODE_BIN)/tsc
	$(NODE_BIN)/tsc --project clients/figma
	$(NODE_BIN)/prettier --check clients tests/plugins
	node clients/bundle.js --check
	@fresh=$$(mktemp -d) && trap 'rm -r $$fresh' EXIT && $(MAKE) -s stubs STUBS=$$fresh && \
	diff -r -x __pycache__ -x __init__.py $$fresh/barsmith/v1 $(STUBS)/barsmith/v1 || \
	{ echo "The stubs are stale: run make stubs"; exit 1; }

stubs: .venv/.developing
	$(BIN)/python -m grpc_tools.protoc -Iprotos --python_out=$(STUBS) --pyi_out=$(STUBS) $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -Iprotos --grpc_python_out=$(STUBS) barsmith/v1/gateway.proto

bundles: node_modules
	node clients/bundle.js

vsix: node_modules
	cd clients/vscode && \
	$(NODE_BIN)/esbuild extension.ts --bundle --minify --platform=node --external:vscode --outfile=extension.js && \
	$(NODE_BIN)/vsce package --no-dependencies --allow-missing-repository --skip-license --out $(VSIX)

benchmark: .venv/.developing
	$(BIN)/python -m benchmarks $(PARTS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.serving: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.developing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	touch $@
