package sandbox

import (
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// shellScript writes a script into the cell, and returns the command that runs it.
func shellScript(cell *Cell, body string) Command {
	must(0, cell.Write("script", []byte("#!/bin/sh\n"+body)))
	return Command{Args: []string{"./script"}, Read: append([]string{"/bin", "/usr/bin", "/proc"}, Libraries...), Memory: 1 << 30, Data: 1 << 30}
}

func TestAProcessStartsWithNoSignalBlockedOrIgnored(t *testing.T) {
	signal.Ignore(syscall.SIGHUP) // as under nohup
	defer signal.Reset(syscall.SIGHUP)
	cell := newCell(t)
	must(cell.Run(t.Context(), shellScript(cell, "exec grep -E '^Sig(Blk|Ign)' /proc/self/status"), ample))
	if got := cell.Output(1000); got != "SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000\n" {
		t.Errorf("got %q", got)
	}
}

func TestAStartWaitsForItsProgramToBeClosed(t *testing.T) {
	t.Parallel()
	cell := newCell(t)
	command := shellScript(cell, "echo ran")
	writing := must(os.OpenFile(filepath.Join(cell.Dir, "script"), os.O_WRONLY, 0))
	time.AfterFunc(5*time.Millisecond, func() { writing.Close() })
	must(cell.Run(t.Context(), command, ample))
	if got := cell.Output(100); got != "ran\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	t.Parallel()
	cell := newCell(t)
	command := shellScript(cell, "")
	must(0, os.Chmod(filepath.Join(cell.Dir, "script"), 0o644))
	if err := cell.Start(command); !errors.Is(err, syscall.EACCES) || !strings.Contains(err.Error(), "set TMPDIR") {
		t.Errorf("a file that may not run: got %v", err)
	}
	cell = newCell(t)
	must(0, cell.Write("script", []byte("no program")))
	if err := cell.Start(command); !errors.Is(err, syscall.ENOEXEC) {
		t.Errorf("a file that is no program: got %v", err)
	}
}

func TestTimeZonesCanBeRead(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(timeZones + "/Europe/Oslo"); err != nil {
		t.Skip(err)
	}
	cell := newCell(t)
	if ran := must(cell.Run(t.Context(), shellScript(cell, ": <"+timeZones+"/Europe/Oslo"), ample)); ran.Failed {
		t.Error(cell.Output(1000))
	}
}

// Under root the process is another user than the one who wrote them.
func TestGivenFilesAndFoldersCanBeChanged(t *testing.T) {
	t.Parallel()
	cell := newCell(t)
	must(0, cell.Write("data/deep/log", []byte("old\n")))
	if ran := must(cell.Run(t.Context(), shellScript(cell, "set -e; echo more >>data/deep/log; : >data/deep/new; : >data/new"), ample)); ran.Failed {
		t.Error(cell.Output(1000))
	}
}
