package run

import (
	"fmt"
	"sync"

	"example.com/etude/grader/sandbox"
)

// warmCells keeps an interpreter started, so that a save does not wait for one.
// It holds the last few kinds of command only: exercises seldom differ in them.
type warmCells struct {
	mutex sync.Mutex
	cells []warmCell
}

type warmCell struct {
	kind  string
	ready chan *sandbox.Cell // gives nil if it could not be started
}

const maxWarm = 3

func (w *warmCells) close() {
	for _, warm := range w.cells {
		warm.discard()
	}
	w.cells = nil
}

func (w warmCell) discard() {
	if cell := <-w.ready; cell != nil {
		cell.Close()
	}
}

// Warm starts a process ahead of the next call of this or a like program, if
// its language allows.
func (p *Program) Warm() {
	if p.Boot == nil {
		return
	}
	w := &p.runner.warm
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.index(p.warmKind()) >= 0 {
		return
	}
	ready := make(chan *sandbox.Cell, 1)
	p.runner.chores.Go(func() {
		cell, _ := p.startCell("", nil) // whoever needs it tries again, and meets the error
		ready <- cell
	})
	if w.cells = append(w.cells, warmCell{p.warmKind(), ready}); len(w.cells) > maxWarm {
		p.runner.chores.Go(w.cells[0].discard)
		w.cells = w.cells[1:]
	}
}

func (p *Program) warmKind() string {
	return fmt.Sprint(p.Command.Args[0], p.Command.Data, p.Source.Kind)
}

func (w *warmCells) index(kind string) int {
	for i, warm := range w.cells {
		if warm.kind == kind {
			return i
		}
	}
	return -1
}

// takeWarm returns a started process for the program, or nil.
func (p *Program) takeWarm() *sandbox.Cell {
	w := &p.runner.warm
	w.mutex.Lock()
	i := w.index(p.warmKind())
	if i < 0 {
		w.mutex.Unlock()
		return nil
	}
	warm := w.cells[i]
	w.cells = append(w.cells[:i], w.cells[i+1:]...)
	w.mutex.Unlock()
	return <-warm.ready
}
