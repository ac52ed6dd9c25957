package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// helperName is the argv[0] that makes a copy of the program a cell's helper.
const helperName = "etude-sandbox"

// The helper's descriptors after the standard three.
const (
	requestsFD = 3 + iota
	repliesFD
	controlFD
)

// A request is what the helper is to become.
type request struct {
	Command
	Strict bool
	Forker bool // it only gives up its privileges; its copies confine themselves
}

// required returns the error of a protection that did not start, unless the
// command may run without it.
func required(strict bool, protection string, err error) error {
	if err == nil || !strict {
		return nil
	}
	return fmt.Errorf("%s: %w", protection, err)
}

// Initialisation runs on one locked thread. Users, capabilities, Landlock and
// seccomp are all set for that thread alone, and exec then drops the others.
func init() {
	if len(os.Args) != 1 || os.Args[0] != helperName {
		return
	}
	unix.CloseOnExec(controlFD)
	control := os.NewFile(controlFD, "control")
	var r request
	if json.NewDecoder(control).Decode(&r) == nil {
		err := become(r)
		errno, _ := errors.AsType[syscall.Errno](err)
		_ = json.NewEncoder(control).Encode(startFailure{err.Error(), errno}) // or etude is gone
	}
	os.Exit(1)
}

// become confines the process and runs the command. It returns only on failure.
// A layer that the kernel lacks is left out; Probe tells which ones hold.
func become(r request) error {
	if !r.SplitOutput {
		if err := unix.Dup3(1, 2, 0); err != nil {
			return err
		}
	}
	// Whatever etude itself inherited, such as a CI's token pipe, stays out.
	_ = unix.CloseRange(controlFD, ^uint(0), unix.CLOSE_RANGE_CLOEXEC)
	program, err := unix.Open(r.Args[0], unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	rules, err := landlockRules(".", r.Command)
	if err := required(r.Strict, "landlock", err); err != nil {
		return err
	}
	argv, err := syscall.SlicePtrFromStrings(r.Args)
	if err != nil {
		return err
	}
	envp, err := syscall.SlicePtrFromStrings(r.Env)
	if err != nil {
		return err
	}
	if err := confine(r, rules); err != nil {
		return err
	}
	// By descriptor, so that the program may lie where the cell's user cannot look.
	var empty byte
	errno := unix.ETXTBSY
	// A file that etude has just written may be open a moment longer in another new helper.
	for try := 0; errno == unix.ETXTBSY && try < 1000; try++ {
		time.Sleep(time.Duration(min(try, 1)) * time.Millisecond)
		_, _, errno = unix.RawSyscall6(unix.SYS_EXECVEAT, uintptr(program), uintptr(unsafe.Pointer(&empty)),
			uintptr(unsafe.Pointer(&argv[0])), uintptr(unsafe.Pointer(&envp[0])), unix.AT_EMPTY_PATH, 0)
	}
	if errno == unix.EACCES {
		return fmt.Errorf("%w; if %s does not allow programs to run, set TMPDIR to a folder that does", errno, filepath.Dir(r.Args[0]))
	}
	if errno == unix.ENOENT || errno == unix.ENOSYS || errno == unix.EPERM { // a script's interpreter needs its path, and a host may forbid the call
		return syscall.Exec(r.Args[0], r.Args, r.Env)
	}
	return errno
}

func confine(r request, rules ruleset) error {
	limits := resourceLimits(r.Command)
	if err := errors.Join(
		required(r.Strict, "limiting the stack", growStack()),
		required(r.Strict, "changing user", dropPrivileges(r, rules.active())),
		// A change of user clears the signal that ends a cell when etude dies.
		required(r.Strict, "prctl", unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0)),
		required(r.Strict, "prctl", unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)),
	); err != nil || r.Forker {
		return err
	}
	// Without Landlock a solution could leave a hidden input in /tmp, for a later
	// process to show. A build, which starts processes, has to write.
	readOnly := r.Strict && !rules.active() && !r.Children
	if err := errors.Join(
		required(r.Strict, "landlock", rules.enforce()),
		required(r.Strict, "seccomp", filterSystemCalls(r.Children, readOnly)),
	); err != nil {
		return err
	}
	for resource, limit := range limits {
		if err := required(r.Strict, "setting limits", unix.Setrlimit(resource, &limit)); err != nil {
			return err
		}
	}
	return nil
}
