package sandbox

import (
	"context"
	"time"
)

// Limits bound one call of Supervise.
type Limits struct {
	// Time bounds the CPU time and, apart from that, the time spent asleep.
	// Waiting for a free core counts as neither, so load changes no outcome.
	Time   time.Duration
	Output int64 // bytes on each of the two streams
}

// A Stop is the limit for which a process was ended.
type Stop int

// The limits.
const (
	NotStopped Stop = iota
	CPU
	Asleep
	Memory
	Output
	Disk
	Tasks    // too many threads or processes
	Children // it tried to start a process
)

// RunStats tell how a process fared while it was supervised.
type RunStats struct {
	Stop   Stop
	CPU    time.Duration
	Exited bool   // it is gone, by itself or by a Stop
	Failed bool   // with a status other than 0
	Status string // as in "exit status 3" or "signal: segmentation fault"
}

// usage is what a process holds at one moment.
type usage struct {
	memory, unnamedFiles int64
	tasks                int
	runnable             bool
}

const (
	pollInterval = 10 * time.Millisecond
	// wallFactor bounds a process that seems ready to run and yet never does.
	wallFactor = 100
)

// Supervise enforces the limits while talk uses the channel. If talk returns
// false, or is nil, it goes on until the process ends. The channel closes when
// the process is ended, so talk always returns.
func (c *Cell) Supervise(ctx context.Context, limits Limits, talk func() (done bool)) (RunStats, error) {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		if talk == nil || !talk() {
			<-c.exited
		}
	}()
	stop := c.watch(ctx, limits, finished)
	if stop != NotStopped || ctx.Err() != nil {
		c.kill()
		<-finished
		<-c.exited
	}
	return c.settle(stop, limits), ctx.Err()
}

func (c *Cell) watch(ctx context.Context, limits Limits, finished <-chan struct{}) Stop {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var asleep, wall time.Duration
	for {
		select {
		case <-finished:
			return NotStopped
		case <-ctx.Done():
			return NotStopped
		case <-ticker.C:
		}
		// Counting ticks, not the clock, leaves out a suspended machine.
		now := c.usage()
		if wall += pollInterval; !now.runnable {
			asleep += pollInterval
		}
		switch c.spent = max(c.spent, c.cpu()); {
		case c.spent-c.charged > limits.Time:
			return CPU
		case asleep > limits.Time || wall > wallFactor*limits.Time:
			return Asleep
		case now.memory > c.command.Memory:
			return Memory
		case c.printedOver(limits.Output):
			return Output
		case now.tasks > MaxTasks:
			return Tasks
		case c.overfull(now.unnamedFiles):
			return Disk
		}
	}
}

// settle applies the limits that must not depend on when the last look was.
func (c *Cell) settle(stop Stop, limits Limits) RunStats {
	s := RunStats{Stop: stop}
	select {
	case <-c.exited:
		c.spent = max(c.spent, c.state.UserTime()+c.state.SystemTime())
		s.Exited, s.Failed, s.Status = true, !c.state.Success(), c.state.String()
	default:
		c.spent = max(c.spent, c.cpu())
	}
	s.CPU = max(0, c.spent-c.charged)
	c.charged += s.CPU
	switch {
	case stop != NotStopped:
	case s.Exited && triedToFork(c.state):
		s.Stop = Children
	case c.printedOver(limits.Output):
		s.Stop = Output
	case s.CPU > limits.Time:
		s.Stop = CPU
	case c.overfull(0):
		s.Stop = Disk
	}
	return s
}

func (c *Cell) printedOver(limit int64) bool {
	return sizeOf(c.streams[1]) > limit || c.command.SplitOutput && sizeOf(c.streams[2]) > limit
}

// Run starts the command and supervises it to its end.
func (c *Cell) Run(ctx context.Context, command Command, limits Limits) (RunStats, error) {
	if err := c.Start(command); err != nil {
		return RunStats{}, err
	}
	return c.Supervise(ctx, limits, nil)
}
