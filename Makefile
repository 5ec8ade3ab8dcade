# Everyday commands. Any variable can be set on the command line: make fuzz TIME=10m
GAINSAY := target/release/gainsay
LIBFUZZER_SECONDS ?= 60
STATE ?= state
SHARD ?= 1/1
SEED ?= 20270103

.PHONY: fuzz build test lint exhaustive proptest libfuzzer nightly slurm-trial hardened hunt bench

fuzz: build
	$(GAINSAY) fuzz --time $(or $(TIME),10)

build:
	cargo build --release --locked

test:
	cargo test --locked

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

exhaustive: build
	$(GAINSAY) fuzz --exhaustive --time $(or $(TIME),10m)

proptest:
	PROPTEST_CASES=$(or $(CASES),10000) cargo test --locked --test properties

# TARGET names one of fuzz/targets; all of them by default.
libfuzzer:
	scripts/libfuzzer.sh $(LIBFUZZER_SECONDS) $(STATE)/libfuzzer $(TARGET)

nightly: build
	scripts/nightly.sh $(STATE) $(or $(TIME),4h) $(LIBFUZZER_SECONDS) $(SHARD)

slurm-trial: build
	scripts/slurm-trial.sh $(GAINSAY)

# The games that `check tetris` tries beside random ones: those of judge data that a plain search finishes.
hardened: build
	rm -rf target/hardened
	$(GAINSAY) data tetris --out target/hardened
	find target/hardened/data/secret -name '*.in' | grep -E 'small|plain' | sort | xargs tail -q -n +2 \
		> generators/src/tetris_hardened.txt

hunt:
	cargo bench --locked --bench tetris -- hunt $(or $(HUNT_SECONDS),600)

bench:
	cargo bench --locked --bench harness
	cargo bench --locked --bench stress
	cargo bench --locked --bench finding
	cargo bench --locked --bench tetris -- compare --seed $(SEED) --patience 1
