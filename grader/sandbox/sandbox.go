// Package sandbox runs one process at a time in a cell: a fresh folder and
// environment, limits, and the confinement that the operating system offers.
//
// On Linux a cell starts as a copy of the running program, which confines
// itself and then becomes the command. That happens while this package is
// initialised, so a program that imports it needs no set-up.
package sandbox

import (
	"os"
	"sync"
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
)

// A Command is what runs in a cell.
type Command struct {
	Args []string // Args[0] is the program's full path
	Env  []string
	Read []string // files and folders that it may read and run, beyond its own

	Preload []string // modules that a Forker may load once, for this and all later cells

	Memory int64 // bytes of resident memory; it is ended past that
	Data   int64 // bytes that it may ask for; requests fail past that

	Children    bool // it may start other processes
	SplitOutput bool // keep standard error apart from standard output
}

// A Sandbox makes cells. It is safe for concurrent use.
type Sandbox struct {
	root     string
	strict   bool
	cleanups sync.WaitGroup
}

// New makes a sandbox. Where a command cannot both run and be kept from private
// files, a strict sandbox refuses it and another lets it run.
func New(strict bool) (*Sandbox, error) {
	root, err := os.MkdirTemp("", "etude-")
	if err != nil {
		return nil, err
	}
	// A cell's user must reach its own folder, but need not see the others.
	if err := os.Chmod(root, 0o711); err != nil {
		return nil, err
	}
	return &Sandbox{root: root, strict: strict}, nil
}

// TempDir makes a private folder that goes when the sandbox is closed.
func (s *Sandbox) TempDir() (string, error) { return os.MkdirTemp(s.root, "") }

// Cell returns an empty cell, which the caller must close.
func (s *Sandbox) Cell() (*Cell, error) { return s.newCell((*Cell).start) }

// ToolCell is Cell for a compiler or a linker that takes a solution as data and
// runs none of it. It starts sooner, and is bound in its files and resources only.
func (s *Sandbox) ToolCell() (*Cell, error) { return s.newCell((*Cell).startTool) }

// Close removes the sandbox. All cells must have been closed.
func (s *Sandbox) Close() {
	s.cleanups.Wait()
	removeAll(s.root)
}
