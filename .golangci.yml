version: "2"
linters:
  default: standard
  enable: [unconvert, wastedassign]
  exclusions:
    presets: [std-error-handling]
