//go:build unix

package sandbox

import (
	"os/exec"
	"slices"
	"testing"
	"time"
)

// BenchmarkStart gives the median and the best time from asking for a program that does
// nothing to its end. What the sandbox adds is the difference from "plain". A save
// in Go starts two tools and one cell.
func BenchmarkStart(b *testing.B) {
	s := newSandbox(b)
	command := Command{Args: []string{must(exec.LookPath("true"))}, Read: Libraries, Memory: 64 << 20, Data: 64 << 20}
	in := func(newCell func() (*Cell, error)) func() {
		return func() {
			cell := must(newCell())
			defer cell.Close()
			if ran := must(cell.Run(b.Context(), command, ample)); ran.Failed {
				panic(ran.Status + cell.Output(1000))
			}
		}
	}
	for _, way := range []struct {
		name string
		run  func()
	}{
		{"plain", func() { must(0, exec.Command(command.Args[0]).Run()) }},
		{"tool", in(s.ToolCell)},
		{"cell", in(s.Cell)},
	} {
		b.Run(way.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				way.run()
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "ns/op")
			b.ReportMetric(float64(times[0]), "best-ns")
		})
	}
}
