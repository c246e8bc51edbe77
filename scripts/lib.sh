# Shared by the scripts. Sourcing it moves to the project's root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Where the system's compiler or libraries are too old, scripts/setup puts current ones here.
toolchain=$PWD/.tools/toolchain
export PATH=$toolchain/bin:$PATH CMAKE_PREFIX_PATH=$toolchain${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if [[ $EUID -eq 0 ]]; then
    "$@"
  else
    have sudo || die "this needs root, and there is no sudo: $*"
    sudo "$@"
  fi
}

# Installs those of the named Debian packages that are missing.
apt_install() {
  if ! have dpkg-query; then
    say "This system has no apt. Make sure that it has its own versions of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt: ${missing[*]}"
  # A third-party source that is out of reach must not stop us.
  as_root apt-get update -qq || say "apt-get update failed in part; going on"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Prints the version that apt would install of a package, or nothing if it has none.
apt_version() {
  # Or it would take a name that it does not know, such as g++, for a regex.
  apt-cache -o APT::Cmd::Pattern-Only=true policy "$1" 2>/dev/null |
    sed -n 's/^ *Candidate: \([0-9].*\)/\1/p'
}

# conda_toolchain PREFIX [PACKAGE...]: a compiler and all that the build needs, from conda-forge.
conda_toolchain() {
  say "Installing a compiler and libraries into $1 with micromamba"
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@" \
    gxx binutils cmake ninja pkg-config cli11 elfutils fmt gmock gtest libboost-devel libdeflate libprotobuf \
    lz4-c nlohmann_json re2 simdjson utfcpp zlib zstd
}

# Prints the first Debian mirror that this machine's apt uses, if it has one.
debian_mirror() {
  # shellcheck disable=SC2016  # $(REPO_URI) is apt's.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2>/dev/null | sed -n 1p || true
}

# Prints the container engine that scenarios will use, or nothing for the host engine.
container_engine() {
  case ${STACKPROOF_ENGINE:-} in
    docker | podman) echo "$STACKPROOF_ENGINE" ;;
    "") if have docker; then echo docker; elif have podman; then echo podman; fi ;;
  esac
}

# Prints the project's files that match the given patterns, tracked or new.
project_files() {
  local file
  # A reduced program stays as its hunt wrote it, since its report names lines.
  git ls-files --cached --others --exclude-standard -- "$@" ':!scenarios/_profilers/*/reduced/*' | sort -u | while IFS= read -r file; do
    if [[ -f $file && ! -L $file ]]; then echo "$file"; fi
  done
}

# Prints the revision that this work started from, or --all. That is the upstream branch; if we are
# level with it, the last day of commits.
default_base() {
  local base
  base=$(git merge-base HEAD '@{upstream}' 2>/dev/null || true)
  if [[ -z $base || $base == "$(git rev-parse HEAD)" ]]; then
    base=$(git rev-list -1 --before="$(($(git log -1 --format=%ct) - 24 * 3600))" HEAD)
  fi
  echo "${base:---all}"
}
