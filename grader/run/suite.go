package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// This file runs the tests of a suite. Their process is loaded once, and then takes
// these requests:
//
//	test     the step limit, a test's name, and a subtest's name, everySubtest or ""
//	end      nothing; the suite tears down what it has set up
//
// The answer to either is a text: the result and, if any subtest was asked for, a
// line with the result and the name of each that ran. An empty name asks for the
// names of all tests. A line that starts with Dropped has the place of one that would
// never run, ": " and the reason.

// Dropped marks a line of that list.
const Dropped = "\t"

// The results of a test.
const (
	TestPassed  = "pass"
	TestFailed  = "fail"
	TestSkipped = "skip"
)

const (
	everySubtest = "\n"
	maxListing   = 4 << 20 // bytes of subtests' names
)

// A Test is the input of a call that runs one.
type Test struct {
	Name    string // "" lists the tests
	Subtest string // its path below the test, if it is judged by itself
	// Subtests is how many the test has on the reference.
	Subtests int
	// List asks for the names of the test's subtests, in place of its result.
	List bool
	// Shared lets it run in the process of the tests before it. Last ends that process.
	Shared, Last bool
}

var testType = value.TupleOf(value.Text)

// Input encodes it. Packs store that, and a bare name is a test with a process of its own.
func (t Test) Input() []byte {
	return value.Encode([]any{fmt.Sprintf("%s\n%s\n%d\n%t\n%t\n%t", t.Name, t.Subtest, t.Subtests, t.List, t.Shared, t.Last)}, testType)
}

// TestOf decodes an input.
func TestOf(input []byte) Test {
	decoded, err := value.Decode(input, testType)
	if err != nil {
		return Test{}
	}
	fields := append(strings.Split(decoded.([]any)[0].(string), "\n"), make([]string, 5)...)
	count, _ := strconv.Atoi(fields[2])
	return Test{fields[0], fields[1], count, fields[3] == "true", fields[4] == "true", fields[5] == "true"}
}

// A testRun is how a test went, and each of its subtests.
type testRun struct {
	Outcome
	name    string
	results map[string]string // by the subtest's path; "" is the test itself
	leaves  []string          // the subtests that have none of their own, in order
	blamed  map[string]bool   // those that failed with no failed subtest to explain it
}

// suiteState is what a session keeps from one test to the next.
type suiteState struct {
	unloaded *Outcome // why the suite does not load, which would be so every time
	split    testRun  // the latest test whose subtests are judged one by one
}

func (s *Session) runTest(ctx context.Context, call Call) (Outcome, error) {
	test := TestOf(call.Input)
	if !test.Shared {
		s.Close()
	}
	outcome, err := s.testOutcome(ctx, call, test)
	if test.Shared && !test.Last || err != nil {
		return outcome, err
	}
	defer s.Close()
	if s.suite.split = (testRun{}); !s.Running() || test.Name == "" || test.List || !isPass(outcome) {
		return outcome, nil
	}
	// What goes wrong as the suite ends, such as in TestMain, is charged to its last test.
	ended, err := s.exchange(ctx, call, frame())
	if isPass(ended) {
		return outcome, err
	}
	ended.Steps, ended.CPU, ended.Printed = outcome.Steps, outcome.CPU, outcome.Printed+ended.Printed
	return ended, err
}

func isPass(o Outcome) bool {
	return o.End == Returned && slices.Equal(o.Value, value.Encode(TestPassed, value.Text))
}

func (s *Session) testOutcome(ctx context.Context, call Call, test Test) (_ Outcome, err error) {
	if test.Subtest == "" && !test.List {
		ran, err := s.requestTest(ctx, call, test.Name, "")
		return summarize(ran.Outcome), err
	}
	// One run answers for all the subtests, unless it ends early or takes too long for this one.
	ran := s.suite.split
	if ran.name != test.Name && (test.Shared || test.List) {
		if ran, err = s.requestTest(ctx, call, test.Name, everySubtest); err != nil {
			return Outcome{}, err
		}
		s.suite.split = ran
	}
	if test.List {
		return ran.answering(strings.Join(ran.leaves, "\n")), nil
	}
	if !test.Shared || ran.End != Returned || call.Steps > 0 && ran.Steps > call.Steps {
		ran, err = s.requestTest(ctx, call, test.Name, test.Subtest)
	}
	result := ran.resultOf(test)
	if ran.End == Returned && result == TestPassed {
		ran.Printed = ""
	} else if ran.End == Returned {
		ran.Printed = cmp.Or(failureOf(ran.Printed, test.Name+"/"+test.Subtest), ran.Printed)
	}
	return summarize(ran.answering(result)), err
}

// requestTest runs a test in the session's process, and starts one if there is none.
func (s *Session) requestTest(ctx context.Context, call Call, name, subtest string) (ran testRun, err error) {
	ran.name, call.Result = name, max(call.Result, maxListing)
	used, printed := s.Running(), ""
	if s.suite.unloaded != nil {
		ran.Outcome = *s.suite.unloaded
		return ran, nil
	} else if !used {
		loading := call
		loading.Steps = call.StartSteps
		if ran.Outcome, err = s.load(ctx, loading, ""); err != nil {
			return ran, err
		}
		if printed = ran.Printed; ran.End != Returned || !s.Running() {
			if ran.Answered() { // no harness says so and ends
				ran.Outcome = Outcome{End: Exited, Printed: printed}
			}
			s.Close()
			s.suite.unloaded = new(s.placeInTests(ran.Outcome))
			return testRun{Outcome: *s.suite.unloaded, name: name}, nil
		}
	}
	request := frame(value.Encode(call.Steps, value.Number), value.Encode(name, value.Text), value.Encode(subtest, value.Text))
	ran.Outcome, err = s.exchange(ctx, call, request)
	outOfMemory := ran.Cause() == lang.OutOfMemory
	// A harness that has reported an exception goes on.
	if err != nil || outOfMemory || ran.Cause() == lang.Unbuilt || ran.End != Returned && ran.End != Faulted {
		s.Close()
	}
	if err == nil && outOfMemory && used { // what earlier tests left may be to blame
		return s.requestTest(ctx, call, name, subtest)
	}
	ran.Outcome = s.placeInTests(ran.Outcome)
	if ran.Printed = printed + ran.Printed; subtest != "" && ran.End == Returned {
		ran.readResults()
	}
	return ran, err
}

// placeInTests takes the line of a test file out from among a fault's places.
func (s *Session) placeInTests(o Outcome) Outcome {
	for i, fault := range o.Faults {
		inTests := func(at lang.Place) bool { _, ok := s.program.Source.Tests[at.File]; return ok }
		if at := slices.IndexFunc(fault.Places, inTests); at >= 0 {
			o.Faults[i].Test = fault.Places[at]
			o.Faults[i].Places = slices.DeleteFunc(fault.Places, inTests)
		}
	}
	return o
}

func (r *testRun) readResults() {
	answer, _ := value.Decode(r.Value, value.Text)
	said, _ := answer.(string)
	r.results, r.blamed = map[string]string{}, map[string]bool{}
	isParent, explained := map[string]bool{}, map[string]bool{}
	for line := range strings.SplitSeq(said, "\n") {
		result, name, _ := strings.Cut(line, " ")
		r.results[name], r.leaves = result, append(r.leaves, name)
		for _, parent := range parentsOf(name) {
			isParent[parent], explained[parent] = true, explained[parent] || result == TestFailed
		}
	}
	r.leaves = slices.DeleteFunc(r.leaves, func(name string) bool { return name == "" || isParent[name] })
	for name, result := range r.results {
		r.blamed[name] = result == TestFailed && !explained[name]
	}
}

// parentsOf returns the paths above a subtest's, the nearest first.
func parentsOf(subtest string) (parents []string) {
	for subtest != "" {
		subtest = subtest[:max(0, strings.LastIndex(subtest, "/"))]
		parents = append(parents, subtest)
	}
	return parents
}

// resultOf judges a subtest. It fails with a parent that fails by itself, and with a
// test that has more subtests than on the reference, as no case stands for those.
func (r testRun) resultOf(test Test) string {
	parents := parentsOf(test.Subtest)
	if slices.ContainsFunc(parents, func(name string) bool { return r.blamed[name] }) || r.results[""] == TestFailed && len(r.leaves) > test.Subtests {
		return TestFailed
	}
	// One that did not run, perhaps as its name depends on the solution, goes as its parent did.
	for _, name := range append([]string{test.Subtest}, parents...) {
		if result, ok := r.results[name]; ok {
			return result
		}
	}
	return TestFailed
}

// answering returns the outcome with another answer, if it has one.
func (r testRun) answering(answer string) Outcome {
	if r.End == Returned {
		r.Value = value.Encode(answer, value.Text)
		r.Answers = []Answer{{Value: r.Value, steps: r.Steps}}
	}
	return r.Outcome
}

// Every harness prints failures as go test does: a heading for each subtest, and below
// it, further indented, messages that start with their place.
var (
	failureHeading = text.Pattern(`(?m)^ +--- FAIL: [^/\n]+/(.+?)(?: \([\d.]+s\))?$`)
	failureMessage = text.Pattern(`(?m)^ *([^\s:]+\.\w+:\d+:)\s+(.*)`)
)

// failureOf returns the part of what a test has printed that is about one subtest, or "".
func failureOf(printed, name string) string {
	heading := "--- FAIL: " + name
	at := max(strings.Index(printed, heading+"\n"), strings.Index(printed, heading+" ("))
	if at < 0 {
		return ""
	}
	indent := printed[strings.LastIndex(printed[:at], "\n")+1:at] + "    "
	_, below, _ := strings.Cut(printed[at:], "\n")
	var part strings.Builder
	for line := range strings.Lines(below) {
		rest, inside := strings.CutPrefix(line, indent)
		if !inside {
			break
		}
		part.WriteString(rest)
	}
	return part.String()
}

// summarize gives a failed test's outcome a Text: its first message, and the subtests that failed.
func summarize(o Outcome) Outcome {
	if o.End != Returned || isPass(o) {
		return o
	}
	if found := failureMessage().FindStringSubmatch(o.Printed); found != nil {
		o.Text = text.Clip(found[1]+" "+found[2], value.Width)
	}
	var names []string
	for _, found := range failureHeading().FindAllStringSubmatch(o.Printed, -1) {
		names = append(names, found[1])
	}
	if len(names) > 1 {
		o.Text += fmt.Sprintf("\n%s fail: %s", text.Count(len(names), "subtest"), strings.Join(names, ", "))
	}
	return o
}
