package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Libraries are the places that a dynamically linked program reads.
var Libraries = []string{
	"/usr/lib", "/usr/share", "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/Library/Frameworks", "/Library/Developer",
	"/Library/Apple", "/Library/Java", "/private/var/db/timezone",
	"/private/var/db/dyld", "/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt", "/opt/local/lib", "/nix/store",
}

type process struct {
	pid   int
	gone  atomic.Bool
	times cpuTimes
}

// profile returns the arguments of sandbox-exec. Paths go in as parameters, so
// that none needs quoting.
func (c *Cell) profile() []string {
	var args []string
	subpath := func(path string) string {
		path = from(c.Dir, path)
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		name := fmt.Sprint("P", len(args))
		args = append(args, "-D", name+"="+path)
		return fmt.Sprintf("(subpath (param %q))", name)
	}
	rules := []string{
		`(version 1) (allow default) (deny network* mach-lookup signal process-info* file-write* file-link file-read-data)`,
		`(allow signal (target same-sandbox)) (allow process-info* (target same-sandbox))`,
		`(allow file-read-data (literal "/") (literal "/dev/urandom") (literal "/dev/random"))`,
		`(allow file-read-data file-write* (literal "/dev/null") (subpath "/dev/fd") ` + subpath(c.Dir) + `)`,
	}
	for i := range c.streams {
		rules = append(rules, `(allow file-read-data file-write-data `+subpath(c.streamPath(i))+`)`)
	}
	for _, paths := range [][]string{c.command.Args[:1], c.command.Read, Libraries, xcode()} {
		for _, path := range paths {
			rules = append(rules, `(allow file-read-data `+subpath(path)+`)`)
		}
	}
	if !c.command.Children {
		rules = append(rules, `(deny process-fork)`)
	}
	return append(args, "-p", strings.Join(rules, "\n"))
}

// xcode returns the selected Xcode, if any, to which /usr/bin/cc hands its work.
var xcode = sync.OnceValue(func() []string {
	selected, _ := exec.Command("/usr/bin/xcode-select", "--print-path").Output()
	if app, ok := strings.CutSuffix(strings.TrimSpace(string(selected)), "/Contents/Developer"); ok {
		return []string{app, "/Library/Preferences/com.apple.dt.Xcode.plist"} // which says that the licence was accepted
	}
	return nil
})

const sandboxExec = "/usr/bin/sandbox-exec"

// canConfine holds whether sandbox-exec works, which it does not inside another sandbox.
var canConfine struct {
	sync.Mutex
	tried bool
	err   error
}

// trySandboxExec tries the cell's profile, unless one was tried before.
func (c *Cell) trySandboxExec() error {
	canConfine.Lock()
	defer canConfine.Unlock()
	if !canConfine.tried {
		// A cell of no command's, so that the answer holds for all.
		trial := Cell{Dir: c.Dir, command: Command{Args: []string{"/usr/bin/true"}}}
		output, err := exec.Command(sandboxExec, append(trial.profile(), trial.command.Args...)...).CombinedOutput()
		if canConfine.err = nil; err != nil {
			canConfine.err = fmt.Errorf("sandbox-exec: %w: %.300s", err, output)
		}
		_, short := errors.AsType[*Shortage](c.sandbox.Explain(err))
		canConfine.tried = !short
	}
	return canConfine.err
}

func (c *Cell) start(command Command) error {
	// The CPU limit ends a runaway process if etude itself is killed.
	args := []string{"/bin/sh", "-c", `{ ulimit -c 0; ulimit -t 1800; ulimit -s hard; } 2>/dev/null; exec "$@"`, "sh"}
	if err := c.trySandboxExec(); err == nil {
		args = append(append(args, sandboxExec), c.profile()...)
	} else if c.sandbox.strict {
		return err
	}
	args = append(args, command.Args...)
	started, err := os.StartProcess(args[0], args, &os.ProcAttr{
		Dir: c.Dir, Env: append(command.Env, ChannelVariable+"=3,4"),
		Files: append(c.standardFiles(), c.inherited[3:]...), Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return err
	}
	c.process.pid = started.Pid
	c.launched(func() *os.ProcessState {
		state, _ := started.Wait()
		c.kill() // a group's number is not reused while it has members
		c.process.gone.Store(true)
		return state
	})
	return nil
}

func (c *Cell) kill() {
	if !c.process.gone.Load() {
		_ = unix.Kill(-c.process.pid, unix.SIGKILL)
	}
}

func (c *Cell) release() {}

// taskInfo is struct proc_taskinfo of <sys/proc_info.h>.
type taskInfo struct {
	_, resident, user, system, _, _ uint64
	_                               [9]int32
	threads, running, _             int32
}

func readTaskInfo(pid int) (info taskInfo) {
	const procInfo, callPIDInfo, flavorTaskInfo = 336, 2, 4
	_, _, _ = syscall.Syscall6(procInfo, callPIDInfo, uintptr(pid), flavorTaskInfo, 0, uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
	return info
}

// members returns the cell's processes.
func (c *Cell) members() (pids []int) {
	if !c.command.Children {
		return []int{c.process.pid}
	}
	group, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", c.process.pid) // it may have ended just now
	for _, process := range group {
		pids = append(pids, int(process.Proc.P_pid))
	}
	return pids
}

func (c *Cell) usage() (u usage, _ error) {
	for _, pid := range c.members() {
		info := readTaskInfo(pid)
		u.memory += int64(info.resident)
		u.tasks += int(info.threads)
		u.runnable = u.runnable || info.running > 0
	}
	return u, nil
}

// tick is the nanoseconds in a unit of taskInfo's times: 1 on Intel only.
var tick = sync.OnceValue(func() float64 {
	if frequency, err := unix.SysctlUint64("hw.tbfrequency"); err == nil && frequency > 0 {
		return 1e9 / float64(frequency)
	}
	return 1
})

func (c *Cell) cpu() time.Duration {
	for _, pid := range c.members() {
		info := readTaskInfo(pid)
		c.process.times.note(pid, time.Duration(float64(info.user+info.system)*tick()))
	}
	return c.process.times.total
}
