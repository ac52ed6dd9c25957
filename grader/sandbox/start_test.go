//go:build unix

package sandbox

import (
	"os/exec"
	"testing"
	"time"
)

// BenchmarkStart times a program that does nothing, from its start to its end.
// What the sandbox adds is the difference from "plain". A save in Go starts two
// tools and one cell that was made ahead; a class keeps no cell waiting.
func BenchmarkStart(b *testing.B) {
	command := Command{Args: []string{must(exec.LookPath("true"))}, Read: Libraries, Memory: 64 << 20, Data: 64 << 20}
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			must(0, exec.Command(command.Args[0]).Run())
		}
	})
	for _, way := range []struct {
		name  string
		cell  func(*Sandbox) (*Cell, error)
		pause bool
	}{{"tool", (*Sandbox).ToolCell, true}, {"cell made ahead", (*Sandbox).Cell, true}, {"cells back to back", (*Sandbox).Cell, false}} {
		b.Run(way.name, func(b *testing.B) {
			s := newSandbox(b)
			s.stock()
			var waited time.Duration
			for b.Loop() {
				if way.pause { // as between two saves
					s.chores.Wait()
					time.Sleep(pollInterval)
				}
				start := time.Now()
				cell := must(way.cell(s))
				if ran := must(cell.Run(b.Context(), command, ample)); ran.Failed {
					b.Fatal(ran.Status, cell.Output(1000))
				}
				cell.Close()
				waited += time.Since(start)
			}
			b.ReportMetric(float64(waited)/float64(b.N), "ns/op")
		})
	}
}
