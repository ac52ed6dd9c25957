// Package suite runs the tests of a Go solution one at a time, as etude asks for them.
package suite

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.com/etude/grader/lang/golang/harness"
	"example.com/etude/grader/lang/golang/harness/meter"
)

// A Suite is what the generated main package knows of the test files.
type Suite struct {
	Names    string // of all that follow, in the order of the files, one to a line
	Tests    []testing.InternalTest
	Examples []testing.InternalExample
	Fuzzers  []testing.InternalFuzzTarget
	RunFuzz  func(testing.InternalFuzzTarget) (exitCode int)
	Excluded map[string]string // why go test would not run each of these
}

var (
	mutex   sync.Mutex
	current string   // the test that runs
	only    []string // the path of the one subtest to run, if there is one
	skipped bool
	results []string // of its subtests, in the order in which they started
)

// Driver returns the only test that package testing is given. All the others run
// while it does, and so between the start and the end of TestMain.
func (s *Suite) Driver() []testing.InternalTest {
	return []testing.InternalTest{{Name: "etude", F: func(*testing.T) { s.serve() }}}
}

func (s *Suite) serve() {
	tests := map[string][]testing.InternalTest{} // a package and its _test package may share a name
	for _, test := range s.Tests {
		tests[test.Name] = append(tests[test.Name], test)
	}
	harness.Ready()
	for {
		name, subtest, more := harness.NextTest()
		if !more {
			meter.AtExit = func(code int) { harness.Report(resultOf(code != 0, false)) }
			return
		} else if name == "" {
			harness.Report(s.Names)
			continue
		}
		current, skipped, results = name, false, nil
		choose(subtest)
		passed := s.run(name, tests[name])
		result := resultOf(!passed, skipped)
		if subtest != "" {
			result = strings.Join(append([]string{result}, results...), "\n")
		}
		harness.Report(result)
	}
}

// choose has only a subtest run, or all of them. Each part of the pattern is an index into only.
func choose(subtest string) {
	var pattern []string
	if only = nil; strings.TrimSpace(subtest) != "" {
		only = strings.Split(current+"/"+subtest, "/")
	}
	for i := range only {
		pattern = append(pattern, strconv.Itoa(i))
	}
	_ = flag.Set("test.run", strings.Join(pattern, "/")) // package testing has declared it
}

// Match stands in for package regexp, which would add to every link.
func Match(pattern, name string) (bool, error) {
	i, err := strconv.Atoi(pattern)
	return err != nil || i < len(only) && only[i] == name, nil
}

func (s *Suite) run(name string, tests []testing.InternalTest) (passed bool) {
	if len(tests) > 0 {
		return testing.RunTests(Match, tests)
	}
	choose("")
	for _, example := range s.Examples {
		if example.Name == name {
			return testing.RunExamples(Match, []testing.InternalExample{example})
		}
	}
	for _, target := range s.Fuzzers {
		if target.Name == name {
			return s.fuzz(target)
		}
	}
	why, excluded := s.Excluded[name]
	println(why)
	skipped = excluded
	return excluded
}

func (s *Suite) fuzz(target testing.InternalFuzzTarget) (passed bool) {
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	return s.RunFuzz(testing.InternalFuzzTarget{Name: target.Name, Fn: func(f *testing.F) {
		Watch(f)
		f.Cleanup(func() { os.Stdout = nil }) // or "PASS" would show as the student's print
		target.Fn(f)
	}}) == 0
}

// Watch hears of each test and subtest as it starts.
func Watch(t testing.TB) {
	subtest, below := strings.CutPrefix(t.Name(), current+"/")
	if current == "" || !below && t.Name() != current {
		return
	}
	mutex.Lock()
	defer mutex.Unlock()
	place := len(results)
	if below {
		results = append(results, "fail "+subtest)
	}
	// The first cleanup runs last, when parallel subtests have ended too.
	t.Cleanup(func() {
		mutex.Lock()
		defer mutex.Unlock()
		if !below {
			skipped = t.Skipped()
		} else {
			results[place] = resultOf(t.Failed(), t.Skipped()) + " " + subtest
		}
	})
	if !below {
		harness.Start()
	}
}

func resultOf(failed, skipped bool) string {
	switch {
	case failed:
		return "fail"
	case skipped:
		return "skip"
	}
	return "pass"
}
