# Shared by the scripts. Sourcing it moves to the project's root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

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

# apt_source PACKAGE FOLDER: unpacks a package's source from this machine's mirrors, without changing
# apt's settings.
apt_source() {
  [[ ! -d $2 ]] || return 0
  apt_install dpkg-dev
  say "Fetching the source of $1 with apt"
  local state=$PWD/build-sources/apt work
  local options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o APT::Sandbox::User=root)
  if [[ ! -f $state/updated ]]; then
    mkdir -p "$state/lists/partial"
    # shellcheck disable=SC2016  # The variables are apt's.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
      "Origin: $(sed -n 's/^ID=\(.\)/\u\1/p' /etc/os-release)" | sort -u >"$state/sources.list"
    apt-get "${options[@]}" update
    touch "$state/updated"
  fi
  work=$(mktemp -d "$state/XXXXXX")
  (cd "$work" && apt-get "${options[@]}" source "$1" >/dev/null)
  mv "$work"/*/ "$2"
  rm -rf "$work"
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
  git ls-files --cached --others --exclude-standard -- "$@" | sort -u | while IFS= read -r file; do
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
