# For OpenBench, which runs `make EXE=name` and expects the engine beside this file. Otherwise use cargo.

EXE ?= plybench-engine
PROFILE ?= release
CARGO_TARGET_DIR ?= target

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

.PHONY: engine
engine:
	cargo build --locked --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --bin plybench-engine $(CARGOFLAGS)
	cp -f "$(CARGO_TARGET_DIR)/$(PROFILE:dev=debug)/plybench-engine$(SUFFIX)" "$(EXE:%.exe=%)$(SUFFIX)"
