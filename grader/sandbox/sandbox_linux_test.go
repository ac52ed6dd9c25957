package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func wantShortage(t *testing.T, err error, cause string) {
	t.Helper()
	if shortage, ok := errors.AsType[*Shortage](err); !ok || !strings.Contains(shortage.Cause, cause) {
		t.Errorf("got %v, want a shortage that says %q", err, cause)
	}
}

func started(t *testing.T, s *Sandbox, role string) *Cell {
	cell := must(s.Cell())
	t.Cleanup(cell.Close)
	must(0, cell.Start(playing(role)))
	return cell
}

func TestAKillFromOutsideIsNotTheProcessesFailure(t *testing.T) {
	t.Parallel()
	cell := started(t, newSandbox(t), "sleep")
	must(0, syscall.Kill(cell.process.pid, syscall.SIGKILL))
	_, err := cell.Supervise(t.Context(), ample, nil)
	wantShortage(t, err, "killed")
}

func TestTemporaryFilesMayBeCleared(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	cell := started(t, s, "sleep")
	must(0, os.RemoveAll(filepath.Dir(s.root.Dir)))
	_, err := cell.Supervise(t.Context(), ample, nil)
	wantShortage(t, err, "removed")
	if ran := must(started(t, s, "fail").Supervise(t.Context(), ample, nil)); ran.Status != "exit status 3" {
		t.Errorf("the next cell gave %+v", ran)
	}
}

func TestNotBeingAbleToLookIsNoStop(t *testing.T) {
	cell := started(t, newSandbox(t), "spin")
	var limit syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}))
	ran, err := cell.Supervise(t.Context(), ample, nil)
	must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit))
	if wantShortage(t, err, "ulimit -n"); ran.Stop != NotStopped {
		t.Errorf("got %+v", ran)
	}
}

func TestOnlyAShortageThatTheProcessCouldMeetCounts(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.machine.fileSize = 1000
	for role, short := range map[string]bool{"fail": false, "print": true, "note": true} {
		ran := must(started(t, s, role).Supervise(t.Context(), Limits{Time: ample.Time, Output: 1 << 20}, nil))
		if (ran.Shortage != nil) != short {
			t.Errorf("%s: got %+v", role, ran)
		}
	}
}

// This stands in for macOS, which holds a new program back to scan it.
func TestADelayAtTheStartIsNotSleep(t *testing.T) {
	startDelay = time.Minute
	defer func() { startDelay = 0 }()
	cell, brief := started(t, newSandbox(t), "sleep"), Limits{Time: pollInterval, Output: 1000}
	cell.charged = time.Minute // only sleep is in question
	first := must(cell.Supervise(t.Context(), brief, func() bool { time.Sleep(20 * pollInterval); return true }))
	if later := must(cell.Supervise(t.Context(), brief, nil)); first.Stop != NotStopped || later.Stop != Asleep {
		t.Errorf("got %+v, and then %+v", first, later)
	}
}

func TestTooManyThreadsStop(t *testing.T) {
	t.Parallel()
	if ran := must(started(t, newSandbox(t), "threads").Supervise(t.Context(), ample, nil)); ran.Stop != Tasks {
		t.Errorf("got %+v", ran)
	}
}

func TestCPUTimeIsChargedOnceAndNotForTheStart(t *testing.T) {
	t.Parallel()
	cell := started(t, newSandbox(t), "spin")
	var charged time.Duration
	for range 3 {
		charged += must(cell.Supervise(t.Context(), ample, func() bool { time.Sleep(5 * pollInterval); return true })).CPU
	}
	if charged <= 0 || charged >= cell.spent {
		t.Errorf("%s of %s were charged", charged, cell.spent)
	}
}

func TestWhatEtudeInheritedStaysOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	must(0, os.WriteFile(path, []byte("token"), 0o600))
	token := must(os.Open(path))
	defer token.Close()
	must(0, syscall.Dup3(int(token.Fd()), inheritedFD, 0))
	defer syscall.Close(inheritedFD)
	cell := started(t, newSandbox(t), "read")
	if ran := must(cell.Supervise(t.Context(), ample, nil)); ran.Failed || cell.Output(100) != "" {
		t.Errorf("it was read: %+v", ran)
	}
}
