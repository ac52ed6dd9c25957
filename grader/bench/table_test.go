package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/etude"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// BenchmarkTable prints the table of docs/performance.md. Its parts are named LANGUAGE/save/INPUT,
// LANGUAGE/class/INPUT and LANGUAGE/advice, so -bench Table/go/save/program runs two of them.
func BenchmarkTable(b *testing.B) {
	t, builtIn := &table{cells: map[[2]string]string{}}, gradertest.Dir(b, etude.Course)
	for _, l := range languages {
		b.Run(l.name, func(b *testing.B) {
			c := column{t, l, builtIn}
			b.Run("save", c.saves)
			b.Run("class", c.classes)
			if !l.onlyPrograms {
				b.Run("advice", c.advice)
			}
		})
	}
	fmt.Print(t)
}

// A column measures one language.
type column struct {
	table    *table
	language language
	builtIn  string // the folder of the built-in course
}

func (c column) set(b *testing.B, row string, cell fmt.Stringer) {
	b.ReportMetric(0, "ns/op")
	b.Logf("%s: %s", row, cell)
	if !slices.Contains(c.table.rows, row) {
		c.table.rows = append(c.table.rows, row)
	}
	c.table.cells[[2]string{row, c.language.name}] = cell.String()
}

// eachInput fills a row for each input that the language can have.
func (c column) eachInput(b *testing.B, row string, measure func(d *desk, id string) race) {
	for _, in := range inputs {
		if in.id == "next" && !c.language.hasTests || in.id != "rooms" && c.language.onlyPrograms {
			continue
		}
		b.Run(strings.ReplaceAll(in.name, ", ", "-"), func(b *testing.B) {
			c.set(b, row+": "+in.name, measure(newDesk(b, c.language, kindsCourse(b, in)), in.id))
		})
	}
}

// A table has its cells by row and language.
type table struct {
	rows  []string
	cells map[[2]string]string
}

func (t *table) String() string {
	var out strings.Builder
	line := func(first string, cell func(language) string) {
		out.WriteString("\n| " + first + " |")
		for _, l := range languages {
			out.WriteString(" " + cell(l) + " |")
		}
	}
	line("", func(l language) string { return l.title })
	line("---", func(language) string { return "---" })
	for _, row := range t.rows {
		line(row, func(l language) string { return t.cells[[2]string{row, l.name}] })
	}
	return out.String() + "\n\n"
}

// A wait is a time, which prints to two or three figures.
type wait time.Duration

func (w wait) String() string {
	if d := time.Duration(w); d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", time.Duration(w).Seconds())
}

func since(start time.Time) wait { return wait(time.Since(start)) }

func median(waits []wait) wait { return slices.Sorted(slices.Values(waits))[len(waits)/2] }

// A race is the time of each side for the same work.
type race struct{ etude, peer wait }

func (r race) ratio() float64 { return float64(r.peer) / float64(r.etude) }

func (r race) String() string { return fmt.Sprintf("**%.1f** (%s)", r.ratio(), r.etude) }

func byRatio(a, b race) int { return cmp.Compare(a.ratio(), b.ratio()) }
