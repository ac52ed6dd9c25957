// Package show replays a run of the student's own code.
//
// [Record] turns a trace into frames. The terminal and the page only play them.
package show

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Bounds on a replay, far past what anyone would watch.
const (
	maxFrames   = 5000
	tracedLines = 2500
	tracedSteps = 300_000
	plainSteps  = 5_000_000
)

// A Replay is one run, ready to be played. All its texts are safe to show.
type Replay struct {
	Title   string         `json:"title"`
	File    string         `json:"file"`
	Source  []string       `json:"source"`
	Labels  []string       `json:"labels,omitempty"` // of the lines, unless their numbers will do
	Call    string         `json:"call"`
	Input   string         `json:"input"` // which one it is
	Verdict grader.Verdict `json:"verdict"`
	Summary string         `json:"summary"`

	Picture *draw.Picture `json:"picture"` // before the first frame; nil for a call tree
	Rows    []Row         `json:"rows"`    // of the call tree
	Frames  []Frame       `json:"frames"`  // the last tells how the run ended

	HasLines  bool       `json:"hasLines"` // the frames are lines, with their variables
	Variables []Variable `json:"variables"`
	Tables    []Table    `json:"tables"`
	Legend    []Meaning  `json:"legend"`

	takenBack  int
	tableWidth int  // of the widest, on a terminal
	cut        bool // the trace ends before the run

	places []grader.Place // of the source's lines
}

// A Frame is one moment of a replay.
type Frame struct {
	Say     string   `json:"say"`
	Line    int      `json:"line,omitempty"`
	Changes []Change `json:"changes,omitempty"`
	Focus   int      `json:"focus"` // the index of a cell or a row, or -1

	Variables []int    `json:"variables,omitempty"` // places among the replay's, as are Tables
	Changed   []string `json:"changed,omitempty"`   // variables
	Tables    []int    `json:"tables,omitempty"`
	Marks     []Mark   `json:"marks,omitempty"`
}

// A Change gives a cell of the picture new content.
type Change struct {
	Index int `json:"index"`
	draw.Cell
}

// Options choose what is replayed. Left at zero, they choose what shows well.
type Options struct {
	Example  int          // from 1
	Size     int          // of a generated input
	Calls    bool         // alone
	Lines    bool         // in place of a board or a maze
	Case     *course.Case // an input of the student's own
	Function string       // to replay, where there are several
}

// Record runs a solution on an input that the student may see.
func Record(ctx context.Context, g *grader.Grader, s grader.Submission, options Options) (*Replay, error) {
	switch {
	case !s.Exercise.Kind.HasInputs():
		return nil, fmt.Errorf("%s is graded by its test files, and has no input to replay", s.Exercise.ID)
	case !s.Lang().Full:
		return nil, fmt.Errorf("%s cannot be replayed, as etude does not trace its calls", s.Language)
	case s.Err != nil:
		return nil, s.Err
	case s.IsStub():
		return nil, fmt.Errorf("there is nothing to replay yet; write a solution in %s", s.Entry().Path)
	}
	samples, err := advice.Samples(ctx, g, s.Exercise, s.Language)
	if err != nil {
		return nil, err
	}
	plain, err := g.Build(ctx, s)
	if err != nil {
		return nil, err
	}
	defer plain.Close()
	r := &recorder{grader: g, plain: plain, all: samples.Inputs, samples: samples.Inputs, view: s.Exercise.View, lines: tracedLines}
	if options.Calls || options.Lines {
		r.view = course.CallsView
	}
	if options.Calls {
		r.lines = 0
	}
	if options.Case != nil {
		return r.record(ctx, *options.Case)
	}
	if r.samples, err = r.chooseFunction(ctx, options); err != nil {
		return nil, err
	}
	return r.choose(ctx, options)
}

type recorder struct {
	grader  *grader.Grader
	plain   *grader.Solution
	all     []course.Case // the samples
	samples []course.Case // those among which to choose
	view    course.View
	lines   int // to trace, in the view of calls
}

// runAlone runs a sample in a fresh process.
func runAlone(ctx context.Context, solution *grader.Solution, sample course.Case, steps int64) (grader.Trial, error) {
	solution.Restart()
	sample.StepLimit = steps
	trial, err := solution.Run(ctx, sample)
	if err == nil && trial.Verdict == grader.Build {
		where := solution.Entry().Path
		if places := trial.Detail().Places; len(places) > 0 {
			where = strings.TrimSuffix(where, filepath.Base(where)) + places[0].In(filepath.Base(where))
		}
		err = errors.New(where + ": " + trial.Reason + "\nIt must build before it can be replayed")
	}
	return trial, err
}

// trace runs a sample in a build that reports what the view shows.
func (r *recorder) trace(ctx context.Context, plain grader.Trial, view course.View) (grader.Trial, error) {
	s, sample := r.plain.Submission, plain.Case
	s.Limits, s.Trace = s.Exercise.Limits, &grader.Trace{Lines: r.lines}
	if plain.Outcome.End == run.Stopped { // there is no need to wait for that again
		s.Limits.Time = min(s.Limits.Time, course.Duration(searchTime/2))
	}
	if view != course.CallsView {
		s.Trace = &grader.Trace{Cells: int(value.Count(s.Exercise.Args(sample.Last())[0])), Maze: view == course.PathView}
	}
	traced, err := r.grader.Build(ctx, s)
	if err != nil {
		return grader.Trial{}, err
	}
	defer traced.Close()
	return runAlone(ctx, traced, sample, tracedSteps)
}

func (r *recorder) record(ctx context.Context, sample course.Case) (*Replay, error) {
	ending, err := runAlone(ctx, r.plain, sample, plainSteps)
	if err != nil {
		return nil, err
	}
	return r.replay(ctx, ending, r.view)
}

// replay runs the case of a plain trial again, with a trace. That can make a
// solution slow or large, so the plain trial has the last word.
func (r *recorder) replay(ctx context.Context, ending grader.Trial, view course.View) (*Replay, error) {
	s, sample := r.plain.Submission, ending.Case
	made := sample
	made.Calls = made.Calls[:ending.Index+1]
	replay := &Replay{
		Title: text.Line(s.Exercise.Title), File: text.Line(filepath.Base(s.Entry().Path)), Call: s.ShowCall(made), Input: r.name(sample),
		Frames: []Frame{{Say: "the start", Focus: -1}},
	}
	replay.list(s.Files)
	if replay.Picture = s.Exercise.Of(sample.Last()).Picture(s.Exercise.Args(sample.Last())); view == course.CallsView || replay.Picture == nil {
		view, replay.Picture = course.CallsView, nil
	}
	traced, err := r.trace(ctx, ending, view)
	if err != nil {
		return nil, err
	}
	// Where both got to the end they may differ by chance, and this is the one that is seen.
	whole := traced.Outcome.Answered() || traced.Verdict == ending.Verdict
	if whole && traced.Outcome.End != run.Stopped && traced.Verdict != grader.Slow {
		ending = traced
	}
	var last Frame
	switch view {
	case course.GridView:
		last = replay.fillBoard(draw.Numbers(s.Exercise.Args(sample.Last())[0]), traced.Outcome.Trace, ending)
		// A search on bit masks, say, leaves the board alone. A wrong answer is still worth seeing on it.
		if len(replay.Frames) == 1 && ending.Verdict != grader.Wrong {
			return r.replay(ctx, ending, course.CallsView)
		}
	case course.PathView:
		last = replay.searchMaze(traced.Outcome.Trace, ending)
	default:
		last = replay.step(traced.Outcome.Trace)
	}
	if replay.isFull() || replay.cut || !whole {
		replay.Summary += " The run goes on for longer than is replayed."
	}
	replay.Verdict, last.Say = ending.Verdict, conclusion(ending, sample.IsSolved() && !r.isReference())
	replay.Summary = strings.TrimSpace(replay.Summary)
	if places := ending.Detail().Places; len(places) > 0 {
		last.Line = 1 + slices.Index(replay.places, grader.Place{File: places[0].File, Cell: places[0].Cell, Line: places[0].Line})
	}
	replay.Frames = append(replay.Frames, last)
	return replay, nil
}

// list sets the source: one file after another, as a trace numbers their lines.
func (r *Replay) list(files []course.File) {
	for i, file := range files {
		if i == len(files)-1 {
			file.Text = strings.TrimRight(file.Text, "\n")
		}
		for n, line := range strings.Split(text.Safe(strings.ReplaceAll(file.Text, "\t", "    ")), "\n") {
			var at grader.Place
			if at.Cell, at.Line = file.Locate(n + 1); i > 0 {
				at.File = text.Line(file.Path)
			}
			r.Source, r.places = append(r.Source, line), append(r.places, at)
			if len(files) > 1 || at.Cell > 0 {
				r.Labels = append(r.Labels, at.String())
			}
		}
	}
}

func (r *Replay) isFull() bool { return len(r.Frames) >= maxFrames }

// conclusion tells how a run ended.
func conclusion(t grader.Trial, judged bool) string {
	reason, _, _ := strings.Cut(t.Reason, "\n")
	switch {
	case t.Verdict == grader.Pass && !judged:
		return strings.TrimSuffix("Done, in "+text.Count(t.Outcome.Steps, "step")+": "+text.Line(t.Result(value.Width)), ": ")
	case t.Verdict == grader.Pass && showsWaste(t):
		return "Right, but in " + text.Count(t.Outcome.Steps, "step") + ", where the reference takes " + text.Number(t.Case.Steps) + "."
	case t.Verdict == grader.Pass && t.Outcome.End == run.Failed:
		return "Right: there is no answer, and it says so."
	case t.Verdict == grader.Pass:
		return "Right, in " + text.Count(t.Outcome.Steps, "step") + "; the reference takes " + text.Number(t.Case.Steps) + "."
	case t.Verdict == grader.Wrong:
		return "Wrong: " + text.Brief(reason, 300)
	}
	return "No answer: " + text.Brief(reason, 300)
}

// PictureAt returns the picture as it stands in a frame.
func (r *Replay) PictureAt(frame int) *draw.Picture {
	picture := *r.Picture
	picture.Cells, picture.Marked = append([]draw.Cell{}, picture.Cells...), r.Frames[frame].Focus
	for _, f := range r.Frames[:frame+1] {
		for _, change := range f.Changes {
			picture.Cells[change.Index] = change.Cell
		}
	}
	return &picture
}

// place writes the index of a cell as checkers do.
func (r *Replay) place(index int) string {
	return fmt.Sprintf("[%d, %d]", index/r.Picture.Columns, index%r.Picture.Columns)
}
