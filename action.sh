#!/usr/bin/env bash
# The one step of the GitHub Action in action.yml.
set -euo pipefail

# Built by the job's own Go, locklint can read all the code that the job can compile.
# A job with a Go too old for locklint fetches the one that its go.mod names.
GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false GOOS='' GOARCH='' \
  go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/locklint" ./cmd/locklint

read -r -d '' -a packages <<<"$INPUT_PACKAGES" || true # It always ends at the end of the input.
args=("-baseline=$INPUT_BASELINE" "-enable=$INPUT_ENABLE" "-disable=$INPUT_DISABLE" "-tags=$INPUT_TAGS" -- "${packages[@]}")

if [[ -n $INPUT_SARIF_FILE ]]; then
  exec "$RUNNER_TEMP/locklint" -format=sarif "${args[@]}" >"$INPUT_SARIF_FILE"
fi
exec "$RUNNER_TEMP/locklint" -format=github "${args[@]}"
