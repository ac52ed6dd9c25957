package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	roleVariable = "ETUDE_TEST_ROLE"
	inheritedFD  = 200
)

var hoard [][]byte

// roles are what a copy of the test binary does inside a cell.
var roles = map[string]func(){
	"fail": func() { os.Exit(3) },
	"spin": func() {
		for start := time.Now(); time.Since(start) < time.Minute; {
		}
	},
	"sleep": func() { time.Sleep(time.Minute) },
	"hoard": func() {
		for range 100 {
			hoard = append(hoard, []byte(strings.Repeat("x", 1<<20)))
		}
		time.Sleep(time.Minute)
	},
	"print": func() { fmt.Print(strings.Repeat("x", 2000)) },
	"fill": func() {
		for i := range 2 {
			if file, err := os.Create(strconv.Itoa(i)); err == nil {
				_ = file.Truncate(MaxDisk/2 + 1)
			}
		}
	},
	"complain": func() { fmt.Fprint(os.Stderr, strings.Repeat("x", 2000)) },
	"threads": func() {
		for range MaxTasks {
			go func() {
				runtime.LockOSThread()
				time.Sleep(time.Minute)
			}()
		}
		time.Sleep(time.Minute)
	},
	"read": func() { _, _ = io.Copy(os.Stdout, os.NewFile(inheritedFD, "")) },
	"note": func() {
		time.Sleep(20 * time.Millisecond) // the times of files are coarse
		_ = os.WriteFile("note", nil, 0o600)
		_ = os.Remove("note")
	},
	"echo": func() {
		var requests, replies uintptr
		_, _ = fmt.Sscanf(os.Getenv(ChannelVariable), "%d,%d", &requests, &replies)
		_, _ = io.CopyN(os.NewFile(replies, ""), os.NewFile(requests, ""), 4)
		_, _ = io.Copy(os.Stdout, os.Stdin)
		given, _ := os.ReadFile("data/given")
		fmt.Fprint(os.Stderr, string(given), os.Getenv("ETUDE_TEST_TOKEN"))
	},
}

func TestMain(m *testing.M) {
	if role := roles[os.Getenv(roleVariable)]; role != nil {
		role()
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newSandbox(t testing.TB) *Sandbox {
	s := must(New(false))
	t.Cleanup(s.Close)
	return s
}

func newCell(t *testing.T) *Cell {
	cell := must(newSandbox(t).Cell())
	t.Cleanup(cell.Close)
	return cell
}

func playing(role string) Command {
	return Command{Args: []string{must(os.Executable())}, Env: []string{roleVariable + "=" + role}, Read: Libraries, Memory: 64 << 20, Data: 4 << 30}
}

var ample = Limits{Time: 20 * time.Second, Output: 1000}

func TestEachLimitStops(t *testing.T) {
	t.Parallel()
	for role, want := range map[string]Stop{"fail": NotStopped, "spin": CPU, "sleep": Asleep, "hoard": Memory, "print": Output, "complain": Output, "fill": Disk} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			limits := ample
			if want == CPU || want == Asleep {
				limits.Time = 300 * time.Millisecond
			}
			command := playing(role)
			command.SplitOutput = true
			ran := must(newCell(t).Run(t.Context(), command, limits))
			if ran.Stop != want || !ran.Exited || want == NotStopped && (!ran.Failed || ran.Status != "exit status 3") {
				t.Errorf("want stop %d, got %+v", want, ran)
			}
		})
	}
}

func TestGivenFilesAreNotCharged(t *testing.T) {
	t.Parallel()
	cell := newCell(t)
	for i := range MaxFiles + 1 {
		must(0, cell.Write(strconv.Itoa(i), nil))
	}
	if ran := must(cell.Run(t.Context(), playing("fail"), ample)); ran.Stop != NotStopped {
		t.Errorf("got %+v", ran)
	}
}

func TestStreamsChannelAndFilesStayApart(t *testing.T) {
	t.Setenv("ETUDE_TEST_TOKEN", "not for cells")
	cell, command := newCell(t), playing("echo")
	command.SplitOutput = true
	if err := errors.Join(cell.SetInput("input"), cell.Write("data/given", []byte("file")), cell.Start(command)); err != nil {
		t.Fatal(err)
	}
	reply := make([]byte, 4)
	must(cell.Supervise(t.Context(), ample, func() bool {
		_, _ = cell.Requests.WriteString("ping")
		_, _ = io.ReadFull(cell.Replies, reply)
		return false
	}))
	if got := fmt.Sprint(string(reply), " ", cell.Output(100), " ", cell.Errors(100), " ", cell.Output(100)); got != "ping input file " {
		t.Errorf("got %q", got)
	}
}

func TestCancellingLeavesNothing(t *testing.T) {
	t.Parallel()
	s := must(New(false))
	cell := must(s.Cell())
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if ran, err := cell.Run(ctx, playing("sleep"), ample); !errors.Is(err, context.DeadlineExceeded) || !ran.Exited {
		t.Errorf("got %+v, %v", ran, err)
	}
	cell.Close()
	s.Close()
	if _, err := os.Stat(filepath.Dir(s.root.Dir)); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%s is left", s.root.Dir)
	}
}

// A probe that could not succeed would call every system safe.
func TestEachTrialGetsThroughOutsideACell(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	targets := map[string][]string{"read": {filepath.Join(dir, "absent"), dir}, "write": {dir}, "signal": {strconv.Itoa(os.Getpid())}}
	for _, trial := range append(secrecyTrials, limitTrials...) {
		t.Run(trial.key, func(t *testing.T) {
			t.Parallel()
			plain := exec.Command(must(os.Executable()), targets[trial.key]...)
			plain.Env = append(os.Environ(), probeVariable+"="+trial.key)
			if output, err := plain.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), succeeded) {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
}

// A course that lies inside a toolchain's folder is readable in spite of Landlock.
func TestProbeFindsASecretAmongWhatIsReadable(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	found, err := newSandbox(t).Probe(t.Context(), []string{dir}, append([]string{dir}, Libraries...))
	if err != nil || found[0].Holds || found[0].Exposed != dir {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestATrialThatDiesIsNoProof(t *testing.T) {
	t.Parallel()
	unknown := trial{key: "unknown"} // the copy exits without trying anything
	if _, err := newSandbox(t).probe(t.Context(), []trial{unknown}, nil, Libraries); err == nil {
		t.Error("it counts as a protection that holds")
	}
}
