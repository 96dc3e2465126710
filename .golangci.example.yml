# A .golangci.yml for the golangci-lint that .custom-gcl.yml builds.
# If you have one already, merge the two "locklint" entries into it.
version: "2"

linters:
  enable:
    - locklint
  settings:
    custom:
      locklint:
        type: module
        description: Reports misused mutexes and distributed locks.
        original-url: github.com/locklint/locklint
        settings:
          # Every rule is on by default; "locklint rules" lists them.
          # An unknown name is an error.

          # Run only these rules, as in [doublelock, lockleak].
          enable: []
          # Do not run these rules, as in [spinacquire].
          disable: []

issues:
  # By default golangci-lint shows one issue a line, three with the same text
  # and fifty for each linter. These settings show all that locklint finds.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
