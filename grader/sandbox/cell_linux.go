package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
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
	control   *os.File // takes the command, and brings back why it did not start
	deathPipe []int    // see killWithEtude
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

func (c *Cell) openControl() error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		c.process.control = os.NewFile(uintptr(pair[0]), "control")
		c.inherited = append(c.inherited, os.NewFile(uintptr(pair[1]), "control"))
	}
	return err
}

// onOwnThread starts the cell's process from a thread that lasts as long as the
// process does, since the signal for a parent's death comes when that thread ends.
func (c *Cell) onOwnThread(start func() error) error {
	started := make(chan error)
	go func() {
		// Never unlocked, so the thread ends with this goroutine and runs nothing else.
		runtime.LockOSThread()
		err := start()
		if started <- err; err == nil {
			<-c.exited
		}
	}()
	return <-started
}

func (c *Cell) spawn(program string, args, env []string, files []*os.File) error {
	child, err := os.StartProcess(program, args, &os.ProcAttr{
		Dir: c.Dir, Env: env, Files: files, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err == nil {
		c.adopt(child)
	}
	return err
}

// adopt makes a child that leads a group of its own the cell's process.
func (c *Cell) adopt(child *os.Process) {
	c.process.pid = child.Pid
	c.killWithEtude()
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

// killWithEtude makes the kernel end the cell's whole group when etude dies, however it
// dies. Etude holds both ends of a pipe, and the one that closes first makes the
// other signal. Where that fails there is still the signal at a parent's death,
// which reaches only the first process and is lost if another thread calls exec.
func (c *Cell) killWithEtude() {
	ends := make([]int, 2)
	if unix.Pipe2(ends, unix.O_CLOEXEC) != nil {
		return
	}
	c.process.deathPipe = ends
	for _, end := range ends {
		for _, setting := range [][2]int{{unix.F_SETOWN, -c.process.pid}, {unix.F_SETSIG, int(unix.SIGKILL)}, {unix.F_SETFL, unix.O_ASYNC}} {
			_, _ = unix.FcntlInt(uintptr(end), setting[0], setting[1])
		}
	}
}

func (c *Cell) start(command Command) error {
	return c.startHelper(request{Command: command, Strict: c.sandbox.strict})
}

// startHelper starts a copy of this program, and tells it what to become.
func (c *Cell) startHelper(r request) error {
	if err := c.openControl(); err != nil {
		return err
	}
	if err := c.onOwnThread(func() error {
		return c.spawn("/proc/self/exe", []string{helperName}, []string{"GOMAXPROCS=1", "GOGC=off"}, c.inherited)
	}); err != nil {
		return err
	}
	r.Env = append(r.Env, fmt.Sprintf("%s=%d,%d", ChannelVariable, requestsFD, repliesFD))
	// With no line end: closing a socket that has an unread byte resets it.
	encoded, err := json.Marshal(r)
	if err == nil {
		_, err = c.process.control.Write(encoded)
	}
	if err == nil {
		err = c.awaitStart()
	}
	if errors.Is(err, unix.EPIPE) || errors.Is(err, unix.ECONNRESET) { // the helper died before it read its request
		c.kill()
		<-c.exited
		return c.explainDeath(fmt.Errorf("%s: %.300s", c.state, c.Errors(300)))
	}
	return err
}

// A startFailure is an error that has come from the helper.
type startFailure struct {
	Text  string
	Errno syscall.Errno
}

func (f startFailure) Error() string { return f.Text }
func (f startFailure) Unwrap() error { return f.Errno }

// awaitStart returns once the process is confined: its end of the control
// socket then closes, unwritten.
func (c *Cell) awaitStart() error {
	reason, err := io.ReadAll(c.process.control)
	if len(reason) > 0 {
		var failure startFailure
		if json.Unmarshal(reason, &failure) != nil { // a Forker's copy writes plain text
			failure.Text = string(reason)
		}
		return failure
	}
	c.charged = c.cpu()
	return err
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
	c.process.control.Close()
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
