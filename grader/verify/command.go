package verify

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/report"
)

// A Command is a run of `etude verify`.
type Command struct {
	Dir      string // in the course
	IDs      []string
	Options  Options
	Grading  grader.Options
	Out      io.Writer
	Painter  report.Painter
	Quiet    bool // leave out the exercises that are sound
	Terminal bool // Out can show a line of progress and take it back
}

// Run verifies once. It prints each exercise's findings in order, as soon as it can, and then the sum.
func (c Command) Run(ctx context.Context) (Tally, error) { return c.run(ctx, true) }

func (c Command) run(ctx context.Context, showUnchanged bool) (tally Tally, err error) {
	course, err := fetch.OpenAbove(c.Dir)
	if err != nil {
		return tally, err
	}
	ids, unknownID := authoring.ChooseIDs(course, c.IDs)
	if c.Options.Language, err = course.Language(c.Options.Language); unknownID != nil || err != nil {
		return tally, cmp.Or(unknownID, err)
	}
	g, err := grader.New(course, c.Grading)
	if err != nil {
		return tally, err
	}
	defer g.Close()
	found := make([]chan Findings, len(ids))
	for i := range found {
		found[i] = make(chan Findings, 1)
	}
	go func() {
		_ = parallel.Each(ctx, len(ids), func(ctx context.Context, i int) error {
			found[i] <- Exercise(ctx, g, ids[i], c.Options)
			return nil
		})
	}()
	start, seconds := time.Now(), time.Tick(time.Second)
	for i := 0; i < len(ids); {
		select {
		case f := <-found[i]:
			i++
			c.status("")
			if tally.Add(f); ctx.Err() == nil && (!f.Sound() || !c.Quiet && (showUnchanged || !f.Reused)) {
				fmt.Fprintln(c.Out, f.Text(c.Painter))
			}
		case <-seconds:
			c.status(fmt.Sprintf("verifying %s, %d of %d, %s", ids[i], i+1, len(ids), time.Since(start).Round(time.Second)))
		}
	}
	if len(c.IDs) == 0 {
		ids = nil
	}
	for _, f := range Lessons(ctx, g, ids, c.Options.Language) {
		if tally.Lessons = append(tally.Lessons, f.ID); ctx.Err() == nil {
			fmt.Fprintln(c.Out, f.Text(c.Painter))
		}
	}
	if err = ctx.Err(); err == nil {
		_, err = fmt.Fprintln(c.Out, tally)
	}
	return tally, err
}

// status replaces the line of progress.
func (c Command) status(line string) {
	if c.Terminal {
		fmt.Fprint(c.Out, "\x1b[K", line, "\r")
	}
}
