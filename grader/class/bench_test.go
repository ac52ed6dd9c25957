package class_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/bench"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/parallel"
)

// A generator makes up students from a course's references and attempts.
type generator struct {
	grader       *grader.Grader
	language     string
	exercises    []*course.Exercise
	right, wrong [][]string // by exercise
}

func newGenerator(t testing.TB, language string) *generator {
	g := &generator{grader: gradertest.BuiltIn(t), language: language}
	g.exercises = gradertest.Must(g.grader.Course.Exercises(g.grader.Course.IDs[:12]...))(t)
	for _, e := range g.exercises {
		right, wrong := []string{e.References.Prefer(language).Text}, []string{}
		for _, attempt := range gradertest.Must(e.Attempts())(t) {
			file, ok := attempt.Files.In(language)
			if !ok {
				continue
			}
			switch result := gradertest.Grade(t, g.grader, e.ID, language, file.Text); {
			case result.Verdict == grader.Pass:
				right = append(right, file.Text)
			case len(result.Cases) > 0 && !slices.ContainsFunc(result.Cases, func(c grader.CaseResult) bool { return c.Verdict != grader.Pass && c.Verdict != grader.Wrong }):
				wrong = append(wrong, file.Text) // none that is slow, as the peers would never finish it
			}
		}
		g.right, g.wrong = append(g.right, right), append(g.wrong, wrong)
	}
	return g
}

// student returns files that nobody else has: 80% right, 15% wrong and 5% broken.
func (g *generator) student(n int) (files map[string]string, passes bool) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	files, passes = map[string]string{}, true
	for i, e := range g.exercises {
		source := g.right[i][random.IntN(len(g.right[i]))]
		switch roll := random.IntN(100); {
		case roll < 5:
			source, passes = source+"\n(]\n", false
		case roll < 20 && len(g.wrong[i]) > 0:
			source, passes = g.wrong[i][random.IntN(len(g.wrong[i]))], false
		}
		files[e.Course.SolutionPath(e.ID, g.language)] = bench.Changed(source, g.language, int64(n))
	}
	return files, passes
}

func setting(t testing.TB, name string, otherwise string) (numbers []int) {
	for number := range strings.SplitSeq(cmp.Or(os.Getenv(name), otherwise), ",") {
		numbers = append(numbers, gradertest.Must(strconv.Atoi(number))(t))
	}
	return numbers
}

// BenchmarkClass grades a generated class with the real binary, from an empty
// cache of answers, and then again with nothing changed. Its settings:
//
//	ETUDE_BENCH_STUDENTS  the sizes of the classes, such as 200,2000
//	ETUDE_BENCH_PEERS     how many students go test or pytest is timed on
//	ETUDE_BENCH_FLAGS     further flags of etude grade, such as --advice
//	ETUDE_BENCH_KEEP      a folder in which to leave the classes and their results
func BenchmarkClass(b *testing.B) {
	for _, language := range []string{"go", "python", "java"} {
		b.Run(language, func(b *testing.B) {
			gradertest.NeedLanguage(b, language)
			g := newGenerator(b, language)
			peer := g.timePeer(b, setting(b, "ETUDE_BENCH_PEERS", "20")[0])
			var first cost
			for _, size := range setting(b, "ETUDE_BENCH_STUDENTS", "200") {
				b.Run(fmt.Sprint(size), func(b *testing.B) {
					each := g.timeEtude(b, size)
					if peer.wall > 0 {
						b.ReportMetric(peer.wall*1000, "peer-ms/student")
						b.ReportMetric(peer.wall/each.wall, "times-faster")
						b.ReportMetric(peer.cpu/each.cpu, "times-less-cpu")
					}
					if whole := each.per(1 / float64(size)); first.wall == 0 {
						first = whole
					} else {
						b.ReportMetric(whole.wall/first.wall, "times-the-first-class")
					}
				})
			}
		})
	}
}

// A cost is in seconds.
type cost struct{ wall, cpu float64 }

func (c cost) per(n float64) cost { return cost{c.wall / n, c.cpu / n} }

func cpuOf(command *exec.Cmd) time.Duration {
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// timeEtude returns the cost of one student.
func (g *generator) timeEtude(b *testing.B, size int) cost {
	dir := filepath.Join(cmp.Or(os.Getenv("ETUDE_BENCH_KEEP"), b.TempDir()), fmt.Sprint(g.language, "-", size))
	passes, name := make([]bool, size), func(n int) string { return fmt.Sprintf("student%04d", n) }
	for n := range size {
		var files map[string]string
		files, passes[n] = g.student(n)
		write(b, filepath.Join(dir, "class", name(n)), files)
	}
	args := slices.Concat([]string{"-C", dir, "grade", "class", "--out", "out", "--course", "builtin", "--only", strings.Join(g.grader.Course.IDs[:12], ",")},
		strings.Fields(os.Getenv("ETUDE_BENCH_FLAGS")))
	binary := gradertest.Binary(b)
	var first, again cost
	var peak int
	for b.Loop() {
		if err := cmp.Or(os.RemoveAll(filepath.Join(dir, "out")), os.RemoveAll(filepath.Join(g.grader.Runner.Cache.Dir, "entries"))); err != nil {
			b.Fatal(err)
		}
		first, peak = measure(b, exec.Command(binary, args...))
		again, _ = measure(b, exec.Command(binary, args...))
	}
	rows := grades(b, dir)
	for n := range size {
		if row := rows[name(n)]; row == nil || passes[n] != (row["failures"] == "") {
			b.Fatalf("%s should pass: %t, and got %v", name(n), passes[n], row)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(first.wall, "s")
	b.ReportMetric(first.wall/float64(size)*1000, "ms/student")
	b.ReportMetric(first.cpu/float64(size)*1000, "cpu-ms/student")
	b.ReportMetric(100*again.wall/first.wall, "regrade-%")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
	return first.per(float64(size))
}

// measure runs a command, and samples the memory of it and all its processes.
func measure(b *testing.B, command *exec.Cmd) (c cost, peak int) {
	var output strings.Builder
	command.Stdout, command.Stderr = &output, &output
	start, ended := time.Now(), make(chan error)
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			if err != nil {
				b.Fatalf("%v\n%s", err, &output)
			}
			return cost{time.Since(start).Seconds(), cpuOf(command).Seconds()}, peak
		case <-time.After(100 * time.Millisecond):
			peak = max(peak, resident(strconv.Itoa(command.Process.Pid)))
		}
	}
}

// resident returns the bytes that a process and those below it hold, or 0 where
// there is no /proc. Shared pages count once for each process.
func resident(pid string) (bytes int) {
	var size, pages int
	statm, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(statm), &size, &pages) // it may have ended
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			bytes += resident(child)
		}
	}
	return bytes + pages*os.Getpagesize()
}

// timePeer returns the cost of one student when each has a run of go test or
// pytest, on the same cases and as many at once as there are cores.
func (g *generator) timePeer(b *testing.B, size int) cost {
	if size == 0 {
		return cost{}
	}
	args := []string{"go", "test", "./..."}
	if g.language == "python" {
		gradertest.Need(b, "pytest")
		args = []string{"pytest", "-q", "--continue-on-collection-errors"}
	}
	if g.language == "java" {
		args = []string{"sh", "-c", bench.JavaPeer}
	}
	tests := map[string]string{"go.mod": bench.GoMod}
	for _, e := range g.exercises {
		for name, content := range bench.PeerFiles(b, g.grader, e, g.language) {
			tests[e.Dir()+"/"+name] = content
		}
	}
	dirs, passes := make([]string, size+1), make([]bool, size+1)
	for n := range dirs {
		var files map[string]string
		files, passes[n] = g.student(n)
		dirs[n] = b.TempDir()
		write(b, dirs[n], files)
		write(b, dirs[n], tests)
	}
	var cpu atomic.Int64
	run := func(ctx context.Context, n int) error {
		command := exec.CommandContext(ctx, args[0], args[1:]...)
		command.Dir = dirs[n]
		if output, err := command.CombinedOutput(); (err == nil) != passes[n] || command.ProcessState == nil {
			return fmt.Errorf("student %d should pass: %t, and the peer gives %v\n%.3000s", n, passes[n], err, output)
		}
		cpu.Add(int64(cpuOf(command)))
		return nil
	}
	if err := run(b.Context(), size); err != nil { // untimed, to fill Go's build cache
		b.Fatal(err)
	}
	cpu.Store(0)
	start := time.Now()
	if err := parallel.Each(b.Context(), size, run); err != nil {
		b.Fatal(err)
	}
	return cost{time.Since(start).Seconds(), time.Duration(cpu.Load()).Seconds()}.per(float64(size))
}
