package cases

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/run"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

// How a validator says that an output is right, or wrong. The ICPC package format fixes these.
const (
	exitAccepted = 42
	exitRejected = 43
)

// The limits that the format names as typical.
const (
	validatorTime   = time.Minute
	validatorMemory = 2 << 30
)

// validate asks the exercise's own validator what is wrong with a program's output.
// The answer that it is given need not be an output, so even an equal one is judged.
func (j *Judge) validate(ctx context.Context, caseName string, call course.Call, got course.Answer) (course.Difference, error) {
	e := j.exercise
	output := e.Decode(got.Value)
	if output == nil {
		return course.Difference{Reason: "it gave no output"}, nil
	}
	key := cache.Key(e.Digest, call.Input, call.Want.Value, got.Value)
	if reason, ok := j.maker.reasons.Get(key); ok {
		return course.Difference{Reason: reason}, nil
	}
	program, err := once(ctx, j.maker, cache.Key("validator", e.Digest), func() (lang.Built, error) { return j.maker.buildValidator(ctx, e) })
	if err != nil {
		return course.Difference{}, err
	}
	cell, err := j.maker.Runner.Sandbox.Cell()
	if err != nil {
		return course.Difference{}, err
	}
	defer cell.Close()
	files := maps.Clone(program.Files)
	files["case.in"], files["case.ans"] = e.Args(call)[0].(string), e.Decode(call.Want.Value).Value.(string)
	if err := run.WriteInputs(cell, output.Value.(string), files); err != nil {
		return course.Difference{}, err
	}
	program.Command.Args = slices.Concat(program.Command.Args, []string{"case.in", "case.ans", "./"}, e.Validator.Flags)
	ran, err := cell.Run(ctx, program.Command, sandbox.Limits{Time: validatorTime, Output: course.MaxData})
	if err != nil {
		return course.Difference{}, err
	}
	reason, err := readJudgement(cell, ran)
	if err != nil {
		return course.Difference{}, &course.Fault{Message: fmt.Sprintf("%s fails on %q", validatorPath(e), caseName), Private: text.Excerpt(err.Error())}
	}
	j.maker.reasons.Add(key, reason)
	return course.Difference{Reason: reason}, nil
}

// readJudgement returns why a validator that has run rejects the output, or "".
func readJudgement(cell *sandbox.Cell, ran sandbox.RunStats) (string, error) {
	folder, err := os.OpenRoot(cell.Dir) // so that no link leads out of it
	if err != nil {
		return "", err
	}
	defer folder.Close()
	read := func(name string) string {
		content, _ := text.Read(folder.FS(), name, course.MaxSource) // each of them is optional
		return strings.TrimSpace(content)
	}
	switch {
	case ran.Stop != sandbox.NotStopped:
		return "", fmt.Errorf("it ran into a limit: %s of time, %s of memory or %s of output", validatorTime, text.Bytes(validatorMemory), text.Bytes(course.MaxData))
	case ran.Code == exitRejected:
		return cmp.Or(read("teammessage.txt"), read("judgemessage.txt"), "the validator rejects it"), nil
	case ran.Code != exitAccepted:
		return "", fmt.Errorf("it must exit with %d or %d, but ended with %s\n%s", exitAccepted, exitRejected, ran.Status, read("judgeerror.txt")+cell.Output(2000))
	case read("score.txt")+read("score_multiplier.txt") != "":
		return "", fmt.Errorf("it gives a score, but a case can only pass or fail; have it exit with %d or %d and write none", exitAccepted, exitRejected)
	}
	return "", nil
}

func validatorPath(e *course.Exercise) string {
	return e.Dir() + "/" + course.ValidatorDir(e.Course.Pack)
}

// buildValidator returns the command and the files of a validator, which is built as
// a program in a further language is.
func (m *Maker) buildValidator(ctx context.Context, e *course.Exercise) (lang.Built, error) {
	commands := command.Config{Build: e.Validator.Build, Run: e.Validator.Run, Processes: true} // it may be a script
	for _, name := range e.Validator.Needs() {
		toolchain, err := m.Runner.Builder(e.Course.Lang(name)).Toolchain(ctx)
		if err != nil {
			return lang.Built{}, err
		}
		commands.Run = strings.ReplaceAll(commands.Run, "{"+name+"}", "'"+toolchain.Path+"'")
		commands.Read = append(commands.Read, toolchain.Read...)
	}
	source := lang.Source{Memory: validatorMemory}
	for name, content := range e.ValidatorSources() {
		source.Files = append(source.Files, lang.File{Name: name, Text: content})
	}
	slices.SortFunc(source.Files, func(a, b lang.File) int { return strings.Compare(a.Name, b.Name) })
	env := lang.Env{Cache: m.Runner.Cache, Sandbox: m.Runner.Sandbox}
	builder := command.New("validator", commands).NewBuilder(env)
	toolchain, err := builder.Toolchain(ctx)
	if err != nil {
		return lang.Built{}, fmt.Errorf("%s: validator: %w", e.SpecPath(), err)
	}
	files, err := Cached(ctx, m, cache.Key("validator", commands, source.Files, toolchain.Digest), func() (map[string][]byte, error) {
		built, err := builder.Build(ctx, lang.Site{}, []lang.Source{source})
		if err != nil {
			return nil, err
		} else if faults := built[0].Faults; len(faults) > 0 {
			return nil, &course.Fault{Message: validatorPath(e) + " does not build", Private: text.Excerpt(faults[0].Text)}
		}
		files := map[string][]byte{} // since the cache keeps strings as UTF-8
		for name, content := range built[0].Files {
			files[name] = []byte(content)
		}
		return files, nil
	})
	if err != nil {
		return lang.Built{}, err
	}
	// What is left is to run those files as they are.
	commands.Build, source.Files = "", nil
	for name, content := range files {
		source.Files = append(source.Files, lang.File{Name: name, Text: string(content)})
	}
	built, err := command.New("validator", commands).NewBuilder(env).Build(ctx, lang.Site{}, []lang.Source{source})
	if err != nil {
		return lang.Built{}, err
	}
	return built[0], nil
}

// solveByValidator keeps a case's written answer, which is the one that a validator
// expects, and makes sure that the reference passes.
func (s *solver) solveByValidator(ctx context.Context, c *course.Case) error {
	outcome, err := s.call(ctx, s.build.Shown.Start(), c.Name, c.Last())
	if err != nil {
		return err
	}
	s.setCosts(c, outcome)
	wrong, err := s.judge.Judge(ctx, c.Name, c.Last(), course.Answer{Value: outcome.Value})
	if wrong.Reason != "" {
		return s.fault(c.Name, "gives an answer that does not pass", wrong.Reason)
	}
	return err
}
