package sandbox

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// A script is the system calls that a new process makes before it becomes a command.
// os.StartProcess works the same way, but has no place for Landlock, seccomp or limits.
type script struct {
	calls  []call
	filter []bpf.RawInstruction // the process puts its own id in place of anyProcess
	pinner runtime.Pinner       // of all that the calls point to
	opened []int
	err    error
}

type call struct {
	number     uintptr
	args       [6]uintptr
	takesGroup bool         // as its third argument, which only the process can know
	harmless   []unix.Errno // errors that count as success
	// After another error the script goes on at this call, or gives up if it is 0.
	resume  int
	purpose string
}

// A failure is what a process writes when it gives up.
type failure struct{ call, errno uint32 }

// add appends a call, whose failure ends the script.
func (s *script) add(number uintptr, args ...uintptr) *call {
	c := call{number: number}
	copy(c.args[:], args)
	s.calls = append(s.calls, c)
	return &s.calls[len(s.calls)-1]
}

// step names the calls that add appends. Unless the step is required, a failure only skips the rest of them.
func (s *script) step(purpose string, required bool, add func()) {
	first := len(s.calls)
	add()
	for i := first; i < len(s.calls); i++ {
		c := &s.calls[i]
		if c.purpose = purpose; !required {
			c.resume = len(s.calls)
		}
	}
}

// address returns where a value will stay until the script is closed.
func address[T any](s *script, value *T) uintptr {
	s.pinner.Pin(value)
	return uintptr(unsafe.Pointer(value))
}

// texts returns the address of a list of C strings, and of the first.
func (s *script) texts(list ...string) (all, first uintptr) {
	pointers, err := syscall.SlicePtrFromStrings(list)
	if s.err = cmp.Or(s.err, err); err != nil {
		return 0, 0
	}
	return address(s, &pointers[0]), address(s, pointers[0])
}

// descriptor returns one for the same file that is not among those which the process hands on.
func (s *script) descriptor(fd uintptr) uintptr {
	if fd > repliesFD {
		return fd
	}
	moved, err := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, repliesFD+1)
	s.err, s.opened = cmp.Or(s.err, err), append(s.opened, moved)
	return uintptr(moved)
}

func (s *script) close() {
	s.pinner.Unpin()
	for _, fd := range s.opened {
		_ = unix.Close(fd) // it was only read
	}
}

// run starts a process, and returns once that has become the command.
func (s *script) run() (*os.Process, error) {
	if s.err != nil {
		return nil, s.err
	}
	failures, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer failures.Close()
	pid, err := s.fork(theirs)
	if err != nil {
		return nil, err
	}
	var f failure
	if _, err := io.ReadFull(failures, unsafe.Slice((*byte)(unsafe.Pointer(&f)), unsafe.Sizeof(f))); err != nil {
		return os.FindProcess(pid)
	}
	_, _ = unix.Wait4(pid, nil, 0, nil) // it has said why it ended
	if purpose := s.calls[f.call].purpose; purpose != "" {
		return nil, fmt.Errorf("%s: %w", purpose, unix.Errno(f.errno))
	}
	return nil, unix.Errno(f.errno)
}

// fork starts the process with all signals blocked, since Go's handlers cannot run there. It closes failures.
func (s *script) fork(failures *os.File) (int, error) {
	defer failures.Close()
	fd, err := unix.FcntlInt(failures.Fd(), unix.F_DUPFD_CLOEXEC, repliesFD+1)
	if err != nil {
		return 0, err
	}
	defer unix.Close(fd)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, before unix.Sigset_t
	for i := range all.Val {
		all.Val[i] = ^all.Val[i]
	}
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &before); err != nil {
		return 0, err
	}
	pid := s.forkAndPlay(uintptr(fd))
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) // it has just worked
	if pid < 0 {
		return 0, unix.Errno(-pid)
	}
	return pid, nil
}

// forkAndPlay returns only in etude, with what vfork returns. The new process has no Go
// runtime and borrows this stack, so it must not allocate, grow the stack or return.
//
//go:noinline
//go:nosplit
//go:norace
//go:nocheckptr
func (s *script) forkAndPlay(failures uintptr) int {
	if pid := vfork(); pid != 0 {
		return pid
	}
	pid, _, _ := syscall.RawSyscall(unix.SYS_GETPID, 0, 0, 0)
	for i := range s.filter {
		if s.filter[i].K == anyProcess {
			s.filter[i].K = uint32(pid)
		}
	}
	var f failure
	for next := 0; next < len(s.calls); {
		c := &s.calls[next]
		if c.takesGroup {
			c.args[2] = -pid
		}
		_, _, errno := syscall.RawSyscall6(c.number, c.args[0], c.args[1], c.args[2], c.args[3], c.args[4], c.args[5])
		f = failure{uint32(next), uint32(errno)}
		for _, harmless := range c.harmless {
			if errno == harmless {
				errno = 0
			}
		}
		if next++; errno != 0 {
			if next = c.resume; next == 0 {
				break
			}
		}
	}
	_, _, _ = syscall.RawSyscall(unix.SYS_WRITE, failures, uintptr(unsafe.Pointer(&f)), unsafe.Sizeof(f))
	for {
		_, _, _ = syscall.RawSyscall(unix.SYS_EXIT_GROUP, 1, 0, 0)
	}
}
