package cc_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/cc"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func newGrader(t *testing.T) *grader.Grader {
	t.Helper()
	gradertest.Need(t, "g++")
	return gradertest.Grader(t, gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/course.txtar"))(t))))
}

var faultMark = regexp.MustCompile(` // (\w+)((?: std::\w+)?)\n`)

// checkSolutions grades those whose names match.
func checkSolutions(t *testing.T, g *grader.Grader, pattern string) {
	solutions := gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/solutions.txtar"))(t)))
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(solutions)), func(name string) bool { return !regexp.MustCompile(pattern).MatchString(name) })
	for _, name := range gradertest.Sample(names, 10) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			parts, source := strings.Split(name, "/"), string(gradertest.Must(fs.ReadFile(solutions, name))(t))
			id, want, language := parts[0], grader.Verdict(parts[1]), path.Ext(name)[1:]
			submission := gradertest.Submit(t, g, id, language, source)
			if submission.Exercise.Generator != nil {
				gradertest.Need(t, "python3")
			}
			solution := gradertest.Must(g.Build(t.Context(), submission))(t)
			defer solution.Close()
			var trial grader.Trial
			for _, c := range gradertest.Must(g.Cases(t.Context(), solution.Exercise, language))(t) {
				if trial = gradertest.Must(solution.Try(t.Context(), c))(t); trial.Verdict != grader.Pass {
					break
				}
			}
			o := trial.Outcome
			t.Logf("%d steps of %d in %s; the reference takes %d", o.Steps, trial.Case.StepLimit, o.CPU, trial.Case.Steps)
			if trial.Verdict != want || want == grader.Slow && o.End != run.OutOfSteps {
				t.Fatalf("got %s: %s\n%s", trial.Verdict, trial.Reason, o.Printed)
			}
			if mark := faultMark.FindStringSubmatchIndex(source); mark != nil {
				cause, line := lang.Cause(source[mark[2]:mark[3]]), 1+strings.Count(source[:mark[0]], "\n")
				if o.Cause() != cause || o.Faults[0].Name != strings.TrimSpace(source[mark[4]:mark[5]]) || len(o.Faults[0].Places) == 0 || o.Faults[0].Places[0].Line != line {
					t.Errorf("got %+v, want %s at line %d", o.Faults, cause, line)
				}
			}
		})
	}
}

func TestSolutionsGetTheirLabels(t *testing.T) {
	gradertest.Long(t)
	checkSolutions(t, newGrader(t), "")
}

func TestClang(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "clang++")
	g, dir := newGrader(t), t.TempDir()
	for _, program := range []string{"clang", "clang++", "ld"} {
		if err := os.Symlink(gradertest.Must(exec.LookPath(program))(t), filepath.Join(dir, program)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	checkSolutions(t, g, `fib/slow/recursion|map-memo|short-table|no-order|null\.c$`)
}

// A header that cannot be precompiled would only make every save slow, so nothing else would tell.
func TestTheHeaderIsPrecompiled(t *testing.T) {
	gradertest.Long(t)
	g := newGrader(t)
	const source = "#include <bits/stdc++.h>\nint main() {}\n"
	gradertest.Grade(t, g, "fib", "cpp", source)
	if found := gradertest.Must(filepath.Glob(filepath.Join(g.Runner.Cache.Dir, "*", "cpp-*", "bits", "*.gch")))(t); len(found) == 0 {
		t.Error("the cache holds no precompiled header")
	}
}

func TestACompilerOutsideTheSystemFolders(t *testing.T) {
	gradertest.Long(t)
	g, prefix := newGrader(t), gradertest.Dir(t, gradertest.Files("-- include/own.h --\nint own;\n-- bin/g++ --\n"))
	script := "#!/bin/sh\nexec " + gradertest.Must(exec.LookPath("g++"))(t) + " -I" + prefix + "/include \"$@\"\n"
	compiler := filepath.Join(prefix, "bin", "g++")
	gradertest.Must(0, errors.Join(os.WriteFile(compiler, []byte(script), 0), os.Chmod(compiler, 0o755), os.Chmod(filepath.Dir(prefix), 0o755), os.Chmod(prefix, 0o755)))(t)
	t.Setenv("PATH", filepath.Dir(compiler)+":"+os.Getenv("PATH"))
	reference := gradertest.Must(g.Course.Exercise("circle"))(t).References[0].Text
	if r := gradertest.Grade(t, g, "circle", "cpp", "#include <own.h>\n"+reference); r.Verdict != grader.Pass {
		t.Errorf("got %s: %s", r.Verdict, r.Message)
	}
}

func TestChanceFollowsTheSeed(t *testing.T) {
	gradertest.Long(t)
	g := newGrader(t)
	const source = `#include <bits/stdc++.h>
using namespace std;
int main() { cout << time(0) << ' ' << random_device{}() << ' ' << chrono::steady_clock::now().time_since_epoch().count() << ' ' << chrono::system_clock::now().time_since_epoch().count(); }`
	signature := gradertest.Must(g.Course.Exercise("fib"))(t).Signature
	program := gradertest.Must(g.Runner.Build(t.Context(), cc.CPP, lang.Source{
		Files: []lang.File{{Name: "a.cpp", Text: source}}, Mode: lang.RunMain, Signature: signature, Memory: 64 << 20,
	}))(t)[0]
	defer program.Close()
	draw := func(seed int64) []string {
		program.Source.Seed = seed
		outcome := gradertest.Must(program.Call(t.Context(), run.Call{Input: value.Encode([]any{""}, signature.Input()), Time: 5 * time.Second, Output: 1000}))(t)
		return strings.Fields(gradertest.Must(value.Decode(outcome.Value, value.Text))(t).(string))
	}
	first, again, other := draw(1), draw(1), draw(2)
	for i := range 4 {
		if first[i] != again[i] || first[i] == other[i] {
			t.Errorf("seed 1 gave %v and %v, and seed 2 %v", first, again, other)
		}
	}
}

func TestAnAlarmFollowsTheSteps(t *testing.T) {
	gradertest.Long(t)
	const source = `#include <signal.h>
#include <unistd.h>
volatile int rang;
void ring(int number) { rang = 1; }
int main(void) { signal(SIGALRM, ring); alarm(1); while (!rang) continue; }`
	g := newGrader(t)
	solution := gradertest.Must(g.Build(t.Context(), gradertest.Submit(t, g, "fib", "c", source)))(t)
	defer solution.Close()
	o := gradertest.Must(solution.Try(t.Context(), gradertest.Must(g.Cases(t.Context(), solution.Exercise, "c"))(t)[0]))(t).Outcome
	if past := o.Steps - cc.C.StepsPerSecond; !o.Answered() || past < 0 || past > 10 {
		t.Errorf("got %+v", o)
	}
}

func TestAnAlarmEndsAWait(t *testing.T) {
	const source = `#include <signal.h>
#include <unistd.h>
volatile int rang;
void ring(int number) { rang++; }
int main(void) { signal(SIGALRM, ring); alarm(60); pause(); alarm(10); int left = sleep(30); return rang != 2 || left < 20 || left > 21; }`
	if r := gradertest.Grade(t, newGrader(t), "fib", "c", source); r.Verdict != grader.Wrong {
		t.Errorf("got %s: %s", r.Verdict, r.Message)
	}
}

func TestAStubWithACommentIsNotStarted(t *testing.T) {
	g := newGrader(t)
	stub := gradertest.Must(g.Course.Exercise("fib"))(t).Stubs.Prefer("cpp").Text
	if !gradertest.Submit(t, g, "fib", "cpp", "// by me\n/* \"soon */ "+stub).IsStub() || gradertest.Submit(t, g, "fib", "cpp", `auto s = "//";`+stub).IsStub() {
		t.Error("comments are not told from code")
	}
}

func TestAMissingCompilerIsAnError(t *testing.T) {
	g := newGrader(t)
	t.Setenv("PATH", t.TempDir())
	if r := gradertest.Grade(t, g, "fib", "cpp", "int main() {}\n"); r.Verdict != grader.Error || !strings.Contains(r.Message, "apt install g++") {
		t.Errorf("got %s: %s", r.Verdict, r.Message)
	}
}
