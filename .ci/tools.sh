# shellcheck shell=bash
# What the scripts in this folder share. They need Debian and micromamba, and install the rest.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/sanmoku

step() { printf '\n== %s\n' "$*"; }

# from_debian PACKAGE...
from_debian() {
  local package sudo='' missing=()
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >/dev/null
}

# from_conda NAME ARGUMENT...: puts an environment of conda-forge's packages first on the PATH.
from_conda() {
  local folder=$cache/$1
  shift
  [ -d "$folder/bin" ] || micromamba create -y -q -p "$folder" -c conda-forge "$@"
  PATH=$folder/bin:$PATH
}

# Rust with the libraries for Windows and macOS, and the source from which to build any other.
use_cross_toolchain() {
  local version=1.96.0
  # Its dependencies are a C compiler, and the system's will do.
  from_conda rust-$version-cross --no-deps rust=$version rust-src=$version \
    rust-std-{x86_64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin}=$version
  # It allows -Zbuild-std.
  export RUSTC_BOOTSTRAP=1
  export CARGO_TARGET_DIR=$PWD/target/cross
}
