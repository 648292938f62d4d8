#!/usr/bin/env bash
# Runs every fuzz target at once, for $1 seconds, starting from the fixtures. It needs a nightly Rust.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

seconds=${1:-600}
export RUSTUP_TOOLCHAIN=nightly PATH=$PATH:$TOOLS/bin
rustc --version 2>/dev/null | grep -q nightly || fail "Fuzzing needs a nightly Rust: rustup toolchain install nightly"
has cargo-fuzz || cargo install cargo-fuzz --locked --debug --root "$TOOLS"

seed() {
  mkdir -p fuzz/corpus/{import,reply_stream,quantity}
  find fixtures -name '*.json' -size -200 -exec cp {} fuzz/corpus/import \;
  cp fuzz/seeds/reply_stream/* fuzz/corpus/reply_stream
  split -l 3 -a 3 core/tests/quantities.txt fuzz/corpus/quantity/cases-
}

# The core has no unsafe code, so a sanitizer would only slow it. Overflow checks and assertions stay on.
options=(--sanitizer none --codegen-units 16)
seed
cargo fuzz build "${options[@]}"
targets=(import reply_stream quantity)
pids=()
for target in "${targets[@]}"; do
  cargo fuzz run "${options[@]}" "$target" -- -max_total_time="$seconds" -rss_limit_mb=512 -timeout=10 \
    >"$TOOLS/fuzz-$target.log" 2>&1 &
  pids+=($!)
done

status=0
for index in "${!targets[@]}"; do
  log=$TOOLS/fuzz-${targets[index]}.log
  if wait "${pids[index]}"; then echo "${targets[index]}: $(tail -n 1 "$log")"; else status=1 && tail -n 40 "$log"; fi
done
exit "$status"
