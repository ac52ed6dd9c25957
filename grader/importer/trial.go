package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/verify"
)

// An exercise is a draft, and what its trials have shown.
type exercise struct {
	*draft.Exercise
	id         string
	references []draft.Solution
	attempts   []attempt
	verified   bool
	// solved holds each reference's cases, by its language, so that it need not run again for each attempt.
	solved map[string][]course.Case
}

type attempt struct {
	draft.Solution
	verdict grader.Verdict
}

const (
	// leastTimeFactor leaves some room above the factor of 3 that verify asks for.
	leastTimeFactor = 4
	// These bound the right solutions, until the limits have been fitted to them.
	trialTime   = course.Duration(10 * time.Second)
	trialMemory = 1 << 30
	// maxMemory is as far as a memory limit is raised.
	maxMemory = 4 << 30
	// maxRaises is how often the limits are raised for a reference that is too near to one, as by sleeping.
	maxRaises = 3
)

// prepare reads an exercise and tries its solutions in the sandbox. An error leaves it out.
func (im *importer) prepare(ctx context.Context, entry draft.Entry) (*exercise, error) {
	d, err := entry.Read(entry.ID)
	if err != nil {
		return nil, err
	}
	// A maker keeps the cases that it has made, and a contest's would not all fit in memory.
	im = &importer{course: im.course, grader: new(*im.grader)}
	im.grader.Maker = cases.New(im.grader.Runner, im.grader.Seed)
	defer im.grader.Maker.Close()
	e := &exercise{Exercise: d, id: entry.ID, solved: map[string][]course.Case{}}
	defer clear(e.solved)
	stated := e.Limits
	e.Limits.Time, e.Limits.Memory = max(stated.Time, trialTime), max(stated.Memory, trialMemory)
	needed, untried, err := im.chooseReferences(ctx, e)
	if err != nil && len(e.Groups) > 0 && len(e.Groups[0].Tests) > 0 { // a group may have no test that runs
		e.Groups, e.Notes = nil, append(e.Notes, "its tests are all in one group, since "+err.Error())
		needed, untried, err = im.chooseReferences(ctx, e)
	}
	if err != nil {
		return nil, err
	}
	others := e.otherSolutions()
	if untried != nil {
		e.Notes = append(e.Notes, "it could not be tried, so its limits are not fitted to its solutions: "+untried.Error())
		e.Limits.Time, e.Limits.Memory = cmp.Or(stated.Time, course.DefaultLimits.Time), stated.Memory
		for _, s := range others {
			e.attempts = append(e.attempts, attempt{s, s.Verdicts[0]})
		}
		return e, nil
	}
	// The right ones come first, as they decide the time that the others are held to.
	more, err := im.addAttempts(ctx, e, others, true)
	if err != nil {
		return nil, err
	}
	seconds := max(needed, more) * max(e.TimeFactor, leastTimeFactor)
	if e.Limits = stated; draft.Seconds(seconds) > stated.Time {
		e.Limits.Time = draft.Seconds(math.Ceil(max(seconds, 1)))
	}
	if _, err := im.addAttempts(ctx, e, others, false); err != nil {
		return nil, err
	}
	err = im.verify(ctx, e)
	mustBeSlow := func(s draft.Solution) bool { return s.Verdicts[0] == grader.Slow }
	if stated.Time > 0 && e.Limits.Time > stated.Time && slices.ContainsFunc(e.Solutions, mustBeSlow) {
		e.Notes = append(e.Notes, fmt.Sprintf("its time limit is raised from %s to %s for the right solutions, so slower ones may pass too",
			time.Duration(stated.Time), time.Duration(e.Limits.Time)))
	}
	return e, err
}

// secondsOf returns the least time limit under which a run would pass.
func secondsOf(language *lang.Language, steps int64, cpu time.Duration) float64 {
	second := course.Limits{Time: course.Duration(time.Second)}
	clock, _ := second.Clock(language, course.Case{})
	return max(float64(steps)/float64(max(1, second.Ceiling(language, course.Case{}))), float64(cpu)/float64(clock))
}

// otherSolutions returns those that may become attempts, and omits the rest.
func (e *exercise) otherSolutions() (others []draft.Solution) {
	for _, s := range e.Solutions {
		switch {
		case slices.ContainsFunc(e.references, func(r draft.Solution) bool { return r.Origin == s.Origin }):
		case slices.ContainsFunc(e.Languages, func(l draft.Language) bool { return l.Name == s.Language }):
			others = append(others, s)
		default:
			e.Omit(s.Origin, "in a language that the exercise is not offered in")
		}
	}
	return others
}

// addAttempts adds the right solutions, or the others, that get a verdict which the source
// allows them. It returns the seconds that the slowest needs.
func (im *importer) addAttempts(ctx context.Context, e *exercise, solutions []draft.Solution, right bool) (needed float64, err error) {
	for _, s := range solutions {
		if s.IsRight() != right {
			continue
		}
		e.attempts = append(e.attempts, attempt{s, grader.Pass})
		result, language, err := im.gradeLastAttempt(ctx, e)
		if e.attempts = e.attempts[:len(e.attempts)-1]; ctx.Err() != nil {
			return 0, ctx.Err()
		}
		switch {
		case err != nil:
			e.Omit(s.Origin, "cannot be graded: %s", course.Explain(err))
		case !slices.Contains(s.Verdicts, result.Verdict):
			e.Omit(s.Origin, "gets %q, not %q", result.Verdict, s.Verdicts[0])
		default:
			e.attempts = append(e.attempts, attempt{s, result.Verdict})
			for _, c := range result.Cases {
				needed = max(needed, secondsOf(language, c.Steps, time.Duration(c.CPUMillis)*time.Millisecond))
			}
		}
	}
	return needed, nil
}

func (im *importer) gradeLastAttempt(ctx context.Context, e *exercise) (result grader.Result, _ *lang.Language, err error) {
	loaded, err := im.load(e)
	if err != nil {
		return result, nil, err
	}
	attempts, err := loaded.Attempts()
	if err != nil {
		return result, nil, err
	}
	last := attempts[len(attempts)-1].Files[0]
	solved := e.solved[last.Language]
	if solved == nil {
		if solved, err = im.grader.Cases(ctx, loaded, last.Language); err != nil {
			return result, nil, err
		}
	}
	solution, err := im.grader.Build(ctx, grader.FromFile(loaded, last))
	if err != nil {
		return result, nil, err
	}
	defer solution.Close()
	result, err = authoring.Score(ctx, solution, solved)
	return result, solution.Lang(), err
}

// verify mends what verifying finds, as long as there is something to try.
func (im *importer) verify(ctx context.Context, e *exercise) error {
	limits, raises := e.Limits, 0
	for {
		loaded, err := im.load(e)
		if err != nil {
			return err
		}
		g := *im.grader
		g.Course = loaded.Course
		findings := verify.Exercise(ctx, &g, e.id, verify.Options{Seeds: verify.DefaultSeeds})
		if e.verified = findings.Sound(); e.verified || ctx.Err() != nil {
			return ctx.Err()
		}
		switch {
		case findings.Broken == "" && e.mendRows(findings):
		case raises < maxRaises:
			raises++
			e.Limits.Memory, e.Limits.Output = max(limits.Memory, min(4*limits.Memory, maxMemory)), min(4*limits.Output, course.MaxData)
			e.Limits.Time = draft.Seconds(2 * time.Duration(e.Limits.Time).Seconds())
		default:
			e.Limits = limits
			e.Notes = append(e.Notes, "it does not verify: "+append(findings.Problems, findings.Broken)[0])
			return nil
		}
	}
}

// mendRows drops the attempts that verifying objects to, and marks a stub that wins points.
// It reports whether it has changed anything.
func (e *exercise) mendRows(findings verify.Findings) (changed bool) {
	for _, row := range findings.Rows {
		i := slices.IndexFunc(e.attempts, func(a attempt) bool { return a.Name == row.Name })
		switch {
		case row.Problem == "":
		case i >= 0:
			problem, _, _ := strings.Cut(row.Problem, "\n")
			e.Omit(e.attempts[i].Origin, "gets %q, but would not verify: %s %s", e.attempts[i].verdict, path.Base(row.Path), problem)
			e.attempts, changed = slices.Delete(e.attempts, i, i+1), true
		case row.Name == authoring.StubName && row.Score > 0 && !e.Refactoring:
			e.Refactoring, changed = true, true
		}
	}
	return changed
}

// load loads an exercise as the only one of a course in memory.
func (im *importer) load(e *exercise) (*course.Exercise, error) {
	manifest := im.course.Only()
	manifest.Languages = nil
	for _, language := range e.Languages {
		manifest.Languages = append(manifest.Languages, language.Name)
	}
	c, err := course.LoadFiles(manifest, e.files(), kind.All)
	if err != nil {
		return nil, err
	}
	return c.Exercise(e.id)
}
