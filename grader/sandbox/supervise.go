package sandbox

import (
	"cmp"
	"context"
	"time"
)

// Limits bound one call of Supervise.
type Limits struct {
	// Time bounds the CPU time, and Sleep the time spent asleep, if that is to differ.
	// Waiting for a free core counts as neither, so load changes no outcome.
	Time, Sleep time.Duration
	Output      int64 // bytes on each of the two streams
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
	Code   int    // that status, or -1 after a signal
	Status string // as in "exit status 3" or "signal: segmentation fault"
	// Shortage is what the machine lacked that the process may have needed. If the
	// process did not do as it should, that is then an error and not its own failure.
	Shortage *Shortage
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
	if !c.supervised {
		limits.Time, limits.Sleep = limits.Time+c.command.Startup, cmp.Or(limits.Sleep, limits.Time)
	}
	c.mostRunning = c.sandbox.running.Add(1)
	defer c.sandbox.running.Add(-1)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		if talk == nil || !talk() {
			<-c.exited
		}
	}()
	stop, err := c.watch(ctx, limits, finished)
	if stop != NotStopped || err != nil {
		c.kill()
		<-finished
		<-c.exited
	}
	stats, lastErr := c.finish(stop, limits)
	return stats, cmp.Or(ctx.Err(), c.sandbox.Explain(cmp.Or(err, lastErr)))
}

func (c *Cell) watch(ctx context.Context, limits Limits, finished <-chan struct{}) (Stop, error) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var asleep, wall time.Duration
	if !c.supervised {
		c.supervised, asleep, wall = true, -startDelay, -startDelay
	}
	for {
		select {
		case <-finished:
			return NotStopped, nil
		case <-ctx.Done():
			return NotStopped, ctx.Err()
		case <-ticker.C:
		}
		now, err := c.usage()
		if err != nil {
			return NotStopped, err
		}
		folder, err := c.measureFolder(now.unnamedFiles)
		if err != nil {
			return NotStopped, err
		}
		c.mostTasks, c.mostRunning = max(c.mostTasks, now.tasks), max(c.mostRunning, c.sandbox.running.Load())
		// Counting ticks, not the clock, leaves out a suspended machine.
		if wall += pollInterval; !now.runnable {
			asleep += pollInterval
		}
		switch c.spent = max(c.spent, c.cpu()); {
		case c.spent-c.charged > limits.Time:
			return CPU, nil
		case asleep > cmp.Or(limits.Sleep, limits.Time) || wall > wallFactor*limits.Time:
			return Asleep, nil
		case now.memory > c.command.Memory:
			return Memory, nil
		case c.printedOver(limits.Output):
			return Output, nil
		case now.tasks > MaxTasks:
			return Tasks, nil
		case folder.overfull:
			return Disk, nil
		}
	}
}

// finish applies the limits that must not depend on when the last look was.
func (c *Cell) finish(stop Stop, limits Limits) (RunStats, error) {
	s := RunStats{Stop: stop}
	select {
	case <-c.exited:
		c.spent = max(c.spent, c.state.UserTime()+c.state.SystemTime())
		s.Exited, s.Failed, s.Code, s.Status = true, !c.state.Success(), c.state.ExitCode(), c.state.String()
	default:
		c.spent = max(c.spent, c.cpu())
	}
	s.CPU = max(0, c.spent-c.charged)
	c.charged += s.CPU
	folder, err := c.measureFolder(0)
	switch {
	case err != nil:
		return s, err
	case stop != NotStopped:
	case s.Exited && triedToFork(c.state):
		s.Stop = Children
	case c.printedOver(limits.Output):
		s.Stop = Output
	case s.CPU > limits.Time:
		s.Stop = CPU
	case folder.overfull:
		s.Stop = Disk
	case s.Failed:
		err = endedFromOutside(c.state)
	}
	// No shortage makes a process use too much, but one can make it wait or retry.
	if s.Stop == NotStopped || s.Stop == Asleep || s.Stop == CPU {
		s.Shortage = c.shortage(s, folder)
	}
	return s, err
}

// Run starts a tool, such as a compiler, and supervises it to its end. A failure
// that a shortage explains is an error.
func (c *Cell) Run(ctx context.Context, command Command, limits Limits) (RunStats, error) {
	if err := c.Start(command); err != nil {
		return RunStats{}, err
	}
	stats, err := c.Supervise(ctx, limits, nil)
	if err == nil && stats.Failed && c.explainsToolFailure(stats.Shortage) {
		err = stats.Shortage
	}
	return stats, err
}
