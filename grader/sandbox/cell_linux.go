package sandbox

import (
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Libraries are the places that a dynamically linked program reads.
var Libraries = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/nix/store"}

// startDelay is how long a new process may sleep for the system's sake.
var startDelay time.Duration

type process struct {
	deathPipe []int // see openDeathPipe
	times     cpuTimes

	mutex sync.Mutex
	pid   int
	gone  bool // the pid may now be another process's
}

// openStream keeps a stream in memory, where it is quickest to make and drop.
func openStream(path string, forWriting bool) (ours, theirs *os.File, err error) {
	fd, err := unix.MemfdCreate("stream", unix.MFD_CLOEXEC)
	if err != nil {
		return openFileStream(path, forWriting)
	}
	ours = os.NewFile(uintptr(fd), "stream")
	if forWriting {
		if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_APPEND); err != nil {
			return ours, nil, err
		}
	}
	fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return ours, nil, err
	}
	return ours, os.NewFile(uintptr(fd), "stream"), nil
}

// adopt makes a child that leads a group of its own the cell's process.
func (c *Cell) adopt(child *os.Process) {
	c.process.pid = child.Pid
	c.launched(func() *os.ProcessState {
		// While the process is not reaped, its group can be ended safely.
		for unix.Waitid(unix.P_PID, child.Pid, nil, unix.WEXITED|unix.WNOWAIT, nil) == unix.EINTR {
		}
		c.kill()
		c.process.mutex.Lock()
		c.process.gone = true
		c.process.mutex.Unlock()
		state, _ := child.Wait() // nothing else waits for it, so this succeeds
		return state
	})
}

// openDeathPipe makes the kernel end the cell's whole group when etude dies, however it
// dies. Etude holds both ends of a pipe, and the one that closes first makes the other
// signal its owner, which the group must be made before it runs any solution. Where that
// fails there is still the signal at a parent's death, which reaches only the first
// process and is lost if another thread calls exec.
func (c *Cell) openDeathPipe() []int {
	if ends := make([]int, 2); c.process.deathPipe == nil && unix.Pipe2(ends, unix.O_CLOEXEC) == nil {
		c.process.deathPipe = ends
		for _, end := range ends {
			_, _ = unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
			_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
		}
	}
	return c.process.deathPipe
}

func (c *Cell) kill() {
	c.whileAlive(func(pid int) { _ = unix.Kill(-pid, unix.SIGKILL) }) // it may have ended just now
}

// whileAlive acts on the process only as long as its id is its own.
func (c *Cell) whileAlive(act func(pid int)) {
	c.process.mutex.Lock()
	defer c.process.mutex.Unlock()
	if !c.process.gone {
		act(c.process.pid)
	}
}

func (c *Cell) release() {
	for _, end := range c.process.deathPipe {
		unix.Close(end)
	}
}

func triedToFork(state *os.ProcessState) bool {
	return state.Sys().(syscall.WaitStatus).Signal() == unix.SIGSYS
}

// explainDeath returns the shortage that may have ended a process of etude's
// own before it started the command, or else err.
func (c *Cell) explainDeath(err error) error {
	if short := c.shortage(RunStats{Exited: true, Failed: true}, folderUsage{}); short != nil {
		return short
	}
	return err
}
