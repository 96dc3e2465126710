# "golangci-lint custom" reads this file and builds ./custom-gcl: golangci-lint with locklint in it.
version: v2.16.0
plugins:
  - module: github.com/locklint/locklint
    import: github.com/locklint/locklint/analyzers/golangci
    # A checkout of locklint, relative to this file. For a published release,
    # replace "path" with "version".
    path: .
