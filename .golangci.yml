version: "2"
linters:
  default: standard
  enable: [unconvert, wastedassign]
  exclusions:
    presets: [std-error-handling]
    rules:
      # The parser's own resolution of names is all that one file needs.
      - linters: [staticcheck]
        text: "SA1019: .*(ast\\.|\\.Obj|\\.Scope|\\.Unresolved)"
