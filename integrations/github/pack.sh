#!/usr/bin/env bash
# Usage: pack.sh BINARY TARGET FOLDER
# Writes the archive and checksum that a release carries and install.sh reads.
set -euo pipefail

binary=$1 archive=promshift-$2.tar.gz folder=$3
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
cp "$binary" "$(dirname "$0")/../../LICENSE" "$stage"

mkdir -p "$folder"
cd "$folder"
tar -czf "$archive" -C "$stage" "$(basename "$binary")" LICENSE
if command -v sha256sum >/dev/null; then
  sha256sum "$archive" >"$archive.sha256"
else
  shasum -a 256 "$archive" >"$archive.sha256"
fi
