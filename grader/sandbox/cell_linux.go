package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// Libraries are the places that a dynamically linked program reads.
var Libraries = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/nix/store"}

type process struct {
	control *os.File // takes the command, and brings back why it did not start

	mutex sync.Mutex
	pid   int
	gone  bool // the pid may now be another process's
}

// openStream keeps a stream in memory, where it is quickest to make and drop.
func openStream(_ string, forWriting bool) (ours, theirs *os.File, err error) {
	fd, err := unix.MemfdCreate("stream", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, nil, err
	}
	ours = os.NewFile(uintptr(fd), "stream")
	if forWriting {
		if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_APPEND); err != nil {
			return ours, nil, err
		}
	}
	fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	return ours, os.NewFile(uintptr(fd), "stream"), err
}

// prepare starts the helper, which then waits for its command.
func (c *Cell) prepare() error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	c.process.control = os.NewFile(uintptr(pair[0]), "control")
	c.inherited = append(c.inherited, os.NewFile(uintptr(pair[1]), "control"))
	helper, err := os.StartProcess("/proc/self/exe", []string{helperName}, &os.ProcAttr{
		Dir: c.Dir, Env: []string{"GOMAXPROCS=1", "GOGC=off"}, Files: c.inherited,
		Sys: &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		return err
	}
	c.process.pid = helper.Pid
	c.launched(func() *os.ProcessState {
		// While the process is not reaped, its group can be ended safely.
		for unix.Waitid(unix.P_PID, helper.Pid, nil, unix.WEXITED|unix.WNOWAIT, nil) == unix.EINTR {
		}
		c.kill()
		c.process.mutex.Lock()
		c.process.gone = true
		c.process.mutex.Unlock()
		state, _ := helper.Wait() // nothing else waits for it, so this succeeds
		return state
	})
	return nil
}

func (c *Cell) start(command Command) error {
	command.Env = append(command.Env, fmt.Sprintf("%s=%d,%d", ChannelVariable, requestsFD, repliesFD))
	if err := json.NewEncoder(c.process.control).Encode(order{command, c.sandbox.strict}); err != nil {
		return err
	}
	// The helper's end closes, unwritten, when it becomes the command.
	reason, err := io.ReadAll(c.process.control)
	if len(reason) > 0 {
		return errors.New(string(reason))
	}
	c.charged = c.cpu()
	return err
}

func (c *Cell) kill() {
	c.process.mutex.Lock()
	defer c.process.mutex.Unlock()
	if !c.process.gone {
		_ = unix.Kill(-c.process.pid, unix.SIGKILL) // it may have ended just now
	}
}

func (c *Cell) release() { c.process.control.Close() }

func triedToFork(state *os.ProcessState) bool {
	return state.Sys().(syscall.WaitStatus).Signal() == unix.SIGSYS
}
