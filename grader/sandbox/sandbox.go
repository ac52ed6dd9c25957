// Package sandbox runs one process at a time in a cell: a fresh folder and
// environment, limits, and the confinement that the operating system offers.
package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"example.com/etude/grader/internal/disk"
)

// ChannelVariable names the environment variable that holds the descriptors of
// the private channel: the one to read, a comma, and the one to write.
const ChannelVariable = "ETUDE_CHANNEL"

// ForkerVariable names the environment variable that tells an interpreter to
// serve as a Forker, and on which descriptor.
const ForkerVariable = "ETUDE_FORKER"

// Bounds on every cell.
const (
	MaxTasks = 256       // threads and processes
	MaxDisk  = 128 << 20 // bytes in its folder
	MaxFiles = 2000      // entries in its folder

	maxOpenFiles = 256 // for each process, on Linux
)

// A Command is what runs in a cell.
type Command struct {
	Args []string // Args[0] is the program's path, in full or from the cell's folder
	Env  []string
	Read []string // files and folders that it may read and run, beyond its own

	Preload []string // modules that a Forker may load once, for this and all later cells

	Memory int64 // bytes of resident memory; it is ended past that
	Data   int64 // bytes that it may ask for; requests fail past that

	Startup time.Duration // CPU time that starting may take, beyond the first limit on it

	Children    bool // it may start other processes
	SplitOutput bool // keep standard error apart from standard output
}

// A Sandbox makes cells. It is safe for concurrent use.
type Sandbox struct {
	strict  bool
	tempDir string // the system's
	machine machineLimits
	running atomic.Int64 // cells under supervision

	mutex sync.Mutex
	root  *disk.Staging

	// cleanups is held for reading while a closed cell is being removed.
	cleanups sync.RWMutex
}

// New makes a sandbox. Where a protection cannot start, a strict sandbox refuses
// to run a command and another runs it under the limits alone.
func New(strict bool) (_ *Sandbox, err error) {
	s := &Sandbox{strict: strict, machine: readMachineLimits()}
	if s.tempDir, err = filepath.Abs(os.TempDir()); err != nil {
		return nil, err
	}
	if err := s.machine.fit(); err != nil {
		return nil, err
	}
	if err := s.makeRoot(); err != nil {
		return nil, fmt.Errorf("making a temporary folder: %w", s.Explain(err))
	}
	return s, nil
}

// Cell returns an empty cell, which the caller must close.
func (s *Sandbox) Cell() (*Cell, error) { return s.newCell((*Cell).start) }

// ToolCell is Cell for a compiler or a linker that takes a solution as data and
// runs none of it. It is bound in its files and resources only.
func (s *Sandbox) ToolCell() (*Cell, error) { return s.newCell((*Cell).startTool) }

// Wait returns once the cells that were closed have given back all that they held.
func (s *Sandbox) Wait() {
	s.cleanups.Lock()
	defer s.cleanups.Unlock()
}

// Close removes the sandbox. All cells must have been closed.
func (s *Sandbox) Close() {
	s.Wait()
	s.root.Close()
}
