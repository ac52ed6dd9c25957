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

	// Timed from the first student whose code ran: those before were stored, and
	// the first pays for the reference.
	since     time.Time
	doneSince int
	shown     time.Time
}

// Step is an Options.Progress.
func (m *Meter) Step(done, total int, ran bool) { m.step(done, total, ran, time.Now()) }

func (m *Meter) step(done, total int, ran bool, now time.Time) {
	if m.since.IsZero() && ran {
		m.since, m.doneSince = now, done
	}
	if done == total {
		m.Clear()
		return
	}
	pause := map[bool]time.Duration{true: 100 * time.Millisecond, false: 5 * time.Second}[m.Terminal]
	if m.since.IsZero() || now.Sub(m.shown) < pause {
		return
	}
	m.shown = now
	line := fmt.Sprintf("%s of %s", text.Number(done), text.Count(total, "student"))
	if timed := done - m.doneSince; timed > 0 && now.Sub(m.since) >= time.Second {
		left := now.Sub(m.since) / time.Duration(timed) * time.Duration(total-done)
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
