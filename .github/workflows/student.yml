# Does a student's main job on the systems that .ci/run does not cover.
name: student
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  student:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      # Or Windows would embed the course and the harnesses with other line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: go install ./cmd/etude
      - run: .ci/student etude "$PWD/reference" go python
