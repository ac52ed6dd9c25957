package sandbox

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"syscall"

	"example.com/etude/grader/text"
)

// A Shortage says that the machine had less of something than etude promises a
// process. What fails for it is nobody's mistake, and may work when run alone.
type Shortage struct {
	Cause string // with what to do about it
	Err   error  // what failed, if that is known
	// LostWrite says that the process wrote where there may have been no room,
	// which it need not have noticed.
	LostWrite bool

	unlikely bool // the process was not seen to come near the limit
}

// Explains reports whether the shortage may be behind a failure, given all that
// the process said of it. Nil explains nothing.
func (s *Shortage) Explains(said string) bool {
	return s != nil && (!s.unlikely || systemComplaint().MatchString(said))
}

func (s *Shortage) Error() string {
	if s.Err == nil {
		return s.Cause
	}
	return s.Cause + " (" + s.Err.Error() + ")"
}

func (s *Shortage) Unwrap() error { return s.Err }

// unlimited stands for a limit that is not set, or cannot be read.
const unlimited = math.MaxInt64

// machineLimits are those that etude inherited, and cannot raise for a cell.
type machineLimits struct {
	openFiles, fileSize, addressSpace, data int64
	// freeTasks is how many more threads and processes could be started at first.
	freeTasks int64
}

const (
	// What etude needs for itself, and for each core that it keeps busy.
	ownFiles, filesPerCore = 32, 96
	ownTasks, tasksPerCore = 16, 48
	ownData, ownAddresses  = 128 << 20, 3 << 29

	// With less than this, a process that seems to have used none may have run out.
	lowDisk  = 4 << 20
	lowFiles = 32 // that the disk can still take
	lowTasks = 32
	// runtimeAddresses is the address space that a runtime may reserve and never use.
	runtimeAddresses = 2 << 30
)

// limitCores lowers GOMAXPROCS, by which etude sizes all that it does at once.
func limitCores(cores int64) {
	if cores < int64(runtime.GOMAXPROCS(0)) {
		runtime.GOMAXPROCS(int(max(1, cores)))
	}
}

// fit makes etude keep within the limits, or fails if it cannot. Go does not
// survive a thread that fails to start, or memory that it is refused.
func (m machineLimits) fit() error {
	limitCores(min((m.openFiles-ownFiles)/filesPerCore, (m.freeTasks-ownTasks)/tasksPerCore))
	switch {
	case m.freeTasks < 2*ownTasks:
		return tooFewTasks(nil)
	case m.data < ownData || m.addressSpace < ownAddresses:
		return tooLittleMemory(nil)
	}
	return nil
}

func (s *Sandbox) tooLittleDisk(err error) *Shortage {
	free, _ := freeDisk(s.tempDir)
	return &Shortage{Err: err, Cause: fmt.Sprintf("the disk of %s is full or nearly so: it has %s free, and a solution may write %s; make room, or set TMPDIR to another folder",
		s.tempDir, text.Bytes(min(free, MaxDisk)), text.Bytes(MaxDisk))}
}

func (s *Sandbox) tooSmallFiles(err error) *Shortage {
	return &Shortage{Err: err, Cause: fmt.Sprintf("this machine limits a file to %s, and a solution may write %s; raise `ulimit -f`",
		text.Bytes(s.machine.fileSize), text.Bytes(MaxDisk))}
}

func tooFewFiles(err error) *Shortage {
	return &Shortage{Err: err, Cause: fmt.Sprintf("this machine allows too few open files; raise `ulimit -n` to %d or more", 4*maxOpenFiles)}
}

func tooFewTasks(err error) *Shortage {
	return &Shortage{Err: err, Cause: "this machine allows too few processes and threads; raise `ulimit -u`, or the container's limit on processes"}
}

func tooLittleMemory(err error) *Shortage {
	return &Shortage{Err: err, Cause: "this machine has too little memory; free some, or raise `ulimit -v` and `ulimit -d`"}
}

// Explain makes a Shortage of an error that tells of one. It is for work in the
// sandbox's folders, and returns any other error as it is.
func (s *Sandbox) Explain(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	if _, explained := errors.AsType[*Shortage](err); explained {
		return err
	}
	switch {
	case slices.Contains(diskFull, errno):
		return s.tooLittleDisk(err)
	case errno == syscall.EFBIG:
		return s.tooSmallFiles(err)
	case errno == syscall.EMFILE, errno == syscall.ENFILE:
		return tooFewFiles(err)
	case errno == syscall.EAGAIN:
		return tooFewTasks(err)
	case errno == syscall.ENOMEM:
		return tooLittleMemory(err)
	}
	return err
}

// MemoryShortage returns a Shortage if the machine's limits may refuse a process
// so many bytes.
func (s *Sandbox) MemoryShortage(bytes int64) *Shortage {
	if s.machine.data < bytes || s.machine.addressSpace < bytes+runtimeAddresses {
		return tooLittleMemory(nil)
	}
	return nil
}

// shortage returns what the process may have run out of. A machine that is
// short of something that the process did not use is no excuse for it.
func (c *Cell) shortage(stats RunStats, folder folderUsage) *Shortage {
	s, wrote := c.sandbox, folder.modified.After(c.started)
	// Its neighbours may have filled the disk, and emptied it again.
	free, freeFiles := freeDisk(s.tempDir)
	if free < lowDisk || freeFiles < lowFiles || wrote && free < c.mostRunning*MaxDisk-folder.size {
		short := s.tooLittleDisk(nil)
		short.LostWrite = wrote
		return short
	}
	if limit := s.machine.fileSize; limit < MaxDisk && (wrote || max(sizeOf(c.streams[1]), sizeOf(c.streams[2])) >= limit) {
		short := s.tooSmallFiles(nil)
		short.LostWrite = true
		return short
	}
	if s.machine.openFiles < maxOpenFiles {
		return tooFewFiles(nil)
	}
	if short := s.MemoryShortage(c.command.Memory); short != nil && stats.Failed && stats.Stop == NotStopped {
		return short
	}
	// Counting tasks is slow, so an answer on a machine that had plenty goes without.
	if !stats.Failed && s.machine.freeTasks >= 4*MaxTasks {
		return nil
	}
	free = freeTasks() - ownTasks
	if free >= MaxTasks {
		return nil
	}
	short := tooFewTasks(nil)
	short.unlikely = free >= int64(lowTasks+c.mostTasks)
	return short
}

// systemComplaint matches how the C library and the common runtimes say that
// the system refused them something. Cells have no locale that would translate it.
var systemComplaint = text.Pattern(`(?i)no space left|not enough space|quota exceeded|file too large|file size limit|too many open files|error 24|` +
	`temporarily unavailable|(create|start|spawn) .*thread|pthread_create|cannot fork|` +
	`out of memory|insufficient memory|memory exhausted|allocate|reserve|failed to map|terminated with signal|signal terminated`)

// explainsToolFailure is Explains for a tool, whose complaint about its input is
// as true on a machine that is short.
func (c *Cell) explainsToolFailure(short *Shortage) bool {
	printed := peek(c.streams[1], 64<<10)
	return short.Explains(printed) && (!c.state.Exited() || printed == "" || systemComplaint().MatchString(printed))
}

// endedFromOutside returns an error if something other than etude or the
// process itself ended it.
func endedFromOutside(state *os.ProcessState) error {
	if state.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL {
		return &Shortage{Cause: "something other than etude killed the process, as the system does when it runs out of memory or past `ulimit -t`"}
	}
	return blockedAtExit(state)
}
