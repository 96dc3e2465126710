#!/usr/bin/env bash
# Runs every test. It needs Go and, for the race detector, a C compiler.
set -euo pipefail
cd "$(dirname "$0")"

go mod download -C testdata # analysistest loads the fixtures offline.
go test -count=1 -timeout=15m ./...
go test -C repro -count=1 -race ./...
