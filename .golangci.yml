version: "2"
linters:
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    misspell:
      mode: restricted # test inputs are misspelt on purpose
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
run:
  allow-parallel-runners: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
