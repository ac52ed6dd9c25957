name: etude
description: Grade programming exercises, with annotations and a summary
branding:
  icon: check-circle
  color: green

inputs:
  directory:
    description: The folder with the solutions.
    default: "."
  course:
    description: >-
      The course or pack to grade against: a folder, a zip, a git URL or "builtin". By default, the workspace's own.
      Students can read whatever runs in their repository, so give those only a pack.
    default: ""
  exercises:
    description: The ids to grade, separated by spaces or commas. By default, all.
    default: ""
  assignment:
    description: The assignment of course.toml to grade, in place of exercises.
    default: ""
  lang:
    description: Grade only the files in this language.
    default: ""
  seed:
    description: Draw the generated inputs from this seed, not the course's.
    default: ""
  allow-tests:
    description: With a course, also grade exercises of the kind "tests", whose results a solution can forge.
    default: "false"
  setup-go:
    description: Install Go. With "false", the Go on PATH builds etude.
    default: "true"
  check:
    description: Grade. With "false", only put etude on PATH for later steps.
    default: "true"

outputs:
  status:
    description: '"pass", "fail", or "error" for a fault of etude or the course.'
    value: ${{ steps.check.outputs.status || (steps.check.outcome == 'failure' && 'error') || '' }}
  score:
    description: The points won. Empty after an error.
    value: ${{ steps.check.outputs.score }}
  max:
    description: The points there were to win.
    value: ${{ steps.check.outputs.max }}
  practice:
    description: '"true" if the score comes from a pack.'
    value: ${{ steps.check.outputs.practice }}
  left-out:
    description: The ids that were not graded for want of allow-tests, separated by commas.
    value: ${{ steps.check.outputs.left-out }}

runs:
  using: composite
  steps:
    - name: Install Go
      if: inputs.setup-go == 'true'
      uses: actions/setup-go@v6
      with:
        go-version: "1.27"
        cache: false # it would look for go.sum in the student's repository

    - name: Build etude
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: |
        go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/etude-bin/" ./cmd/etude
        echo "$RUNNER_TEMP/etude-bin" >>"$GITHUB_PATH"

    - name: Grade
      id: check
      if: inputs.check == 'true'
      shell: bash
      # Through the environment, where no input can be taken for shell code.
      env:
        DIRECTORY: ${{ inputs.directory }}
        COURSE: ${{ inputs.course }}
        EXERCISES: ${{ inputs.exercises }}
        ASSIGNMENT: ${{ inputs.assignment }}
        SOLUTION_LANGUAGE: ${{ inputs.lang }}
        SEED: ${{ inputs.seed }}
        ALLOW_TESTS: ${{ inputs.allow-tests }}
      run: |
        # Go's problem matcher would make annotations of what a solution prints.
        echo "::remove-matcher owner=go::"
        # A path starts from the job's workspace, as in other actions.
        if [[ $COURSE && ( -e $COURSE || $COURSE != *:* ) && $COURSE != /* && $COURSE != ?:* && $COURSE != builtin ]]; then
          COURSE=$GITHUB_WORKSPACE/$COURSE
        fi
        read -r -a ids <<<"${EXERCISES//[,$'\n']/ }"
        etude -C "$DIRECTORY" check --format=github --allow-tests="${ALLOW_TESTS:-false}" \
          ${COURSE:+"--course=$COURSE"} ${ASSIGNMENT:+"--assignment=$ASSIGNMENT"} \
          ${SOLUTION_LANGUAGE:+"--lang=$SOLUTION_LANGUAGE"} ${SEED:+"--seed=$SEED"} -- "${ids[@]}"
