# shellcheck shell=bash
# Finds each tool that ./dev needs, or fetches it into .tools/. Sourced from the root of the repository.
# It keeps to Bash 3.2, which is what macOS has.

TOOLS=$PWD/.tools
export PYTHON_BIN=$TOOLS/python/bin
WASM_TARGET=wasm32-unknown-unknown
mkdir -p "$TOOLS"

has() {
  command -v "$1" >/dev/null
}

fail() {
  echo "$1" >&2
  exit 1
}

# from_conda NAME PACKAGE…: installs the packages into .tools/NAME, unless that very list is there already.
from_conda() {
  local prefix=$TOOLS/$1
  shift
  [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ] || return 0
  echo "Installing $* from conda-forge into .tools/, once"
  rm -rf "$prefix"
  "${MAMBA_EXE:-micromamba}" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/installed"
}

has_micromamba() {
  has "${MAMBA_EXE:-micromamba}"
}

can_use_apt() {
  has apt-get && [ "$(id -u)" = 0 ]
}

from_apt() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

oldest_rust() {
  sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml
}

rust_is_recent() {
  local minor
  minor=$(rustc --version 2>/dev/null | cut -d. -f2)
  [ "${minor:-0}" -ge "$(oldest_rust | cut -d. -f2)" ]
}

rust_has_wasm() {
  [ -d "$(rustc --print target-libdir --target "$WASM_TARGET")" ]
}

rustup_adds_wasm() {
  has rustup && rustup target add "$WASM_TARGET" 2>"$TOOLS/rustup.log" && rust_has_wasm
}

# The release that the project is linted and measured with.
use_pinned_rust() {
  from_conda rust rust=1.96.0 "rust-std-$WASM_TARGET=1.96.0" binaryen
  [ "$(command -v cargo)" = "$TOOLS/rust/bin/cargo" ] || export PATH=$TOOLS/rust/bin:$PATH
}

# A Rust that has or can add the WebAssembly target, or else conda-forge's.
need_rust() {
  if [ ! -e "$TOOLS/rust/installed" ]; then
    if rust_is_recent && { rust_has_wasm || rustup_adds_wasm; }; then return; fi
    has_micromamba || fail "This needs Rust $(oldest_rust) or later with the $WASM_TARGET target. Get rustup from
https://rustup.rs, then run: rustup update stable && rustup target add $WASM_TARGET"
  fi
  use_pinned_rust
}

need_rust_linters() {
  need_rust
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy
}

need_node_modules() {
  if ! has npm; then
    has_micromamba || fail "This needs Node.js 20 or later: https://nodejs.org"
    from_conda node nodejs=22
    export PATH=$TOOLS/node/bin:$PATH
  fi
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci
}

# python_with NAME REQUIREMENTS: makes .tools/NAME an environment with those packages, unless it is one already.
python_with() {
  if cmp -s "$2" "$TOOLS/$1/installed"; then return; fi
  has python3 || fail "This needs Python 3.10 or later: https://www.python.org"
  python3 -m venv --clear "$TOOLS/$1"
  "$TOOLS/$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2"
  cp "$2" "$TOOLS/$1/installed"
}

need_python_tools() {
  python_with python scripts/requirements.txt
}

need_pytorch() {
  python_with training reader/train/requirements.txt
}

# has_browser chromium|firefox: asks the code that the tests use to find it.
has_browser() {
  node --input-type=module --eval "
    import { ${1}Path as path } from './web/tests/support/browsers.js';
    process.exit(path() ? 0 : 1);"
}

# An installed Chromium or Chrome; or Debian's, in a container that runs as root; or else Playwright's own.
need_chromium() {
  if has_browser chromium; then return; fi
  if can_use_apt; then
    from_apt chromium
  else
    export PLAYWRIGHT_BROWSERS_PATH=$TOOLS/browsers
    npx playwright install --only-shell chromium
  fi
}
