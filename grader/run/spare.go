package run

import (
	"reflect"
	"sync"

	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/sandbox"
)

// A spare is a process that was started ahead of need, where a runtime cannot be forked. It has
// been given nothing yet, and serves one run like any other.
type spare struct {
	mutex   sync.Mutex
	wanted  bool // somebody is waiting for each verdict
	cell    *sandbox.Cell
	command sandbox.Command
}

// swap starts the next spare for a command, and returns the last one if that runs the same.
func (s *spare) swap(box *sandbox.Sandbox, command sandbox.Command) (started *sandbox.Cell) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.wanted {
		return nil
	}
	// The system may clear its temporary files.
	if s.cell != nil && reflect.DeepEqual(s.command, command) && disk.Exists(s.cell.Dir) {
		started, s.cell = s.cell, nil
	}
	s.close()
	// What fails here fails again when the process is needed, and is told then.
	if s.cell, _ = box.Cell(); s.cell != nil && s.cell.Start(command) != nil {
		s.close()
	}
	s.command = command
	return started
}

func (s *spare) want() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.wanted = true
}

func (s *spare) close() {
	if s.cell != nil {
		s.cell.Close()
		s.cell = nil
	}
}
