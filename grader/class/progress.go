package class

import (
	"fmt"
	"io"
	"time"

	"example.com/etude/grader/text"
)

// A Meter shows how far grading is, and how long the rest will take.
type Meter struct {
	Out      io.Writer
	Terminal bool // one line is redrawn; a log gets a new one now and then

	// When each student was done, from the first whose code had to run.
	times []time.Time
	shown time.Time
}

// Step is an Options.Progress.
func (m *Meter) Step(done, total int, ran bool) { m.step(done, total, ran, time.Now()) }

func (m *Meter) step(done, total int, ran bool, now time.Time) {
	if len(m.times) == 0 && !ran || done == total {
		return
	}
	m.times = append(m.times, now)
	pause := 5 * time.Second
	if m.Terminal {
		pause = 100 * time.Millisecond
	}
	if now.Sub(m.shown) < pause || now.Sub(m.times[0]) < pause {
		return
	}
	m.shown = now
	line := fmt.Sprintf("%s of %s", text.Number(done), text.Count(total, "student"))
	// By the later half, as the first students also pay for the reference's runs.
	if timed := len(m.times) / 2; now.Sub(m.times[0]) >= time.Second {
		left := now.Sub(m.times[len(m.times)-1-timed]) / time.Duration(timed) * time.Duration(total-done)
		line += fmt.Sprintf(", about %s left", max(left.Round(time.Second), time.Second))
	}
	if m.Terminal {
		fmt.Fprintf(m.Out, "\r%-*s\r", meterWidth, line)
	} else {
		fmt.Fprintln(m.Out, line)
	}
}

const meterWidth = 50

// Clear wipes the line from a terminal.
func (m *Meter) Clear() {
	if m.Terminal && !m.shown.IsZero() {
		fmt.Fprintf(m.Out, "\r%*s\r", meterWidth, "")
	}
}
