# make run     set everything up, and start Potato     (make run ARGS="--rig my.toml")
# make test    set everything up, and run the tests    (make test ARGS="-k bridge")
# make test-sycophancy    the pressure battery, on the standard model
# make lint    the static checks
# make lock    pin the dependencies again, after editing pyproject.toml
PYTHON ?= python3
BIN := .venv/bin
# Where PYTHONDONTWRITEBYTECODE is set, every command would otherwise compile its imports anew.
COMPILE := $(BIN)/python -m compileall -q potato hw firmware_bridge

.PHONY: run test test-sycophancy lint lock test-tools

run:
	@$(PYTHON) -m deploy.develop run
	@$(COMPILE)
	@$(BIN)/potato models pull </dev/null >&2
	@exec $(BIN)/potato run $(ARGS)

# Named outright, so that the tests leave an installed robot's models alone.
test: export POTATO_MODELS_DIR ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/potato/models
test: test-tools
	$(BIN)/potato models pull --profile small
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-sycophancy: export POTATO_MODELS__PROFILE ?= standard
test-sycophancy: test-tools
	$(BIN)/potato models pull
	$(BIN)/potato bench persona --only pressure

lint: test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	shellcheck .ci/run deploy/install.sh

lock:
	@$(PYTHON) -m deploy.develop lock

test-tools:
	@$(PYTHON) -m deploy.develop test
	@$(COMPILE)
