//go:build unix

package sandbox

import "time"

// cpuTimes keeps the CPU time of every process that was seen in a cell. That of
// one for which nobody waits would otherwise go with it.
type cpuTimes struct {
	byPID map[int]time.Duration
	total time.Duration
}

func (t *cpuTimes) note(pid int, cpu time.Duration) {
	if t.byPID == nil {
		t.byPID = map[int]time.Duration{}
	}
	if more := cpu - t.byPID[pid]; more > 0 {
		t.byPID[pid] = cpu
		t.total += more
	}
}
