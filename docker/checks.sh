#!/usr/bin/env bash
# Sourced by the scripts that check hosting. Each gets a $scratch folder, and may define `clean_up`.
scratch=$(mktemp -d)
clean_up() { :; }
finish() {
  local job
  clean_up
  # The newest first, since it may need the others in order to stop.
  for job in $(jobs -p | tac); do kill "$job" 2>/dev/null && wait "$job"; done || true
  rm -rf "$scratch"
}
trap finish EXIT

# check CLAIM COMMAND...
check() {
  "${@:2}" >"$scratch/output" 2>&1 || { echo "FAILED: $1" && cat "$scratch/output" && exit 1; } >&2
  echo "ok: $1"
}

# await CLAIM COMMAND...: the same, but the command has three minutes to come true.
await() {
  local deadline=$((SECONDS + 180))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || { check "$@" && return; }
    sleep 0.5
  done
  echo "ok: $1"
}
