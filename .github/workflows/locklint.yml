# Runs the action on this repository. In yours, replace "./" with locklint/locklint@COMMIT.
name: locklint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  locklint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: ./
        with:
          packages: ./analyzers/... ./cmd/... ./internal/...
