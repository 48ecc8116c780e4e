#!/usr/bin/env bash
# The action's first step: the released binary for a version tag, or else a build of the action's own source.
set -euo pipefail

root=$(mktemp -d "$RUNNER_TEMP/promshift.XXXXXX")
cd "$root"

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) target=x86_64-unknown-linux-musl ;;
  Linux-ARM64) target=aarch64-unknown-linux-musl ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  Windows-X64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac
archive=promshift-$target.tar.gz

download() {
  curl --fail --silent --show-error --location --retry 3 --output "$1" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$1"
}

if [[ -n $target && $ACTION_REF == v[0-9]* ]] && download "$archive" && download "$archive.sha256"; then
  if command -v sha256sum >/dev/null; then
    sha256sum -c "$archive.sha256"
  else
    shasum -a 256 -c "$archive.sha256"
  fi
  mkdir bin
  tar -xzf "$archive" -C bin
else
  echo "No released binary fits this version and runner; building promshift from source."
  cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$root"
fi
echo "binary=$root/bin/promshift" >>"$GITHUB_OUTPUT"
