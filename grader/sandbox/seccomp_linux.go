//go:build amd64 || arm64

package sandbox

import (
	"cmp"
	"slices"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filter is a deny list, since an allow list breaks with each new Go or C
// library. It is assembled here because go-seccomp-bpf gives calls made through
// another architecture's entry its default action, which in a deny list is to
// let them pass.

// denied are the calls that fail whatever their arguments.
var denied = []uint32{
	// Sockets, also by way of io_uring.
	unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP,
	// Reaching other processes.
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
	unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO,
	unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER,
	unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
	// Leaving the group that is ended as one, or the namespaces.
	unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_UNSHARE, unix.SYS_SETNS,
	// Changes to files that Landlock does not govern.
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
	unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT, unix.SYS_TRUNCATE,
	unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, unix.SYS_FILE_SETATTR,
	unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_INOTIFY_INIT1, unix.SYS_FANOTIFY_INIT,
	// Storage that outlives the process or that no limit counts.
	unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL,
	unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
	unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
	unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL,
	// Parts of the kernel that no exercise needs.
	unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG,
}

// changing are the calls that change a folder, beside opening a file.
var changing = []uint32{
	unix.SYS_MKDIRAT, unix.SYS_MKNODAT, unix.SYS_SYMLINKAT, unix.SYS_LINKAT, unix.SYS_UNLINKAT,
	unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_BIND,
}

// harmlessIoctls are the requests that runtimes make of their streams. Every file
// system adds others that change a file's flags, version, quota or encryption.
var harmlessIoctls = []uint32{
	unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCGPGRP, unix.TIOCINQ,
	0x5421, 0x5450, 0x5451, // FIONBIO, FIONCLEX, FIOCLEX
}

// lastKnownCall is the newest that the lists here were checked against.
const lastKnownCall = unix.SYS_RSEQ_SLICE_YIELD

const (
	allow = unix.SECCOMP_RET_ALLOW
	deny  = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	end   = unix.SECCOMP_RET_KILL_PROCESS
	lack  = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
)

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	numberOffset = 0
	archOffset   = 4
	argsOffset   = 16
)

type program []bpf.Instruction

// always gives a call one action.
func (p *program) always(call, action uint32) {
	*p = append(*p, bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: 1}, bpf.RetConstant{Val: action})
}

// when gives a call one action if its masked argument is among the values, and
// another if not. Only the low half counts: the arguments in question are ints.
func (p *program) when(call, arg, mask uint32, values []uint32, action, otherwise uint32) {
	*p = append(*p,
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: uint8(3 + 2*len(values))},
		bpf.LoadAbsolute{Off: argsOffset + 8*arg, Size: 4},
		bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: mask})
	for _, value := range values {
		p.always(value, action)
	}
	*p = append(*p, bpf.RetConstant{Val: otherwise})
}

// signals lets a process signal only itself, and not with SIGKILL, which would
// pass for the system's doing.
func (p *program) signals(call, signalArg uint32) {
	*p = append(*p,
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: 6},
		bpf.LoadAbsolute{Off: argsOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: anyProcess, SkipFalse: 3},
		bpf.LoadAbsolute{Off: argsOffset + 8*signalArg, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(unix.SIGKILL), SkipTrue: 1},
		bpf.RetConstant{Val: allow},
		bpf.RetConstant{Val: deny})
}

// files keeps a process from truncating what it may not write, which Landlock
// governs only from Linux 6.2 on, or else from changing any file at all.
func (p *program) files(readOnly bool) {
	p.always(unix.SYS_OPENAT2, lack) // a filter cannot read its flags
	for call, flags := range openCalls {
		if readOnly {
			p.when(call, flags, unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC, []uint32{unix.O_RDONLY}, allow, deny)
		} else {
			p.when(call, flags, unix.O_ACCMODE|unix.O_TRUNC, []uint32{unix.O_RDONLY | unix.O_TRUNC, unix.O_ACCMODE | unix.O_TRUNC}, deny, allow)
		}
	}
	if readOnly {
		for _, call := range slices.Concat(changing, changingHere) {
			p.always(call, deny)
		}
	}
}

func filter(children, readOnly bool) program {
	const whole = ^uint32(0)
	p := program{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: architecture, SkipTrue: 1},
		bpf.RetConstant{Val: lack},
		bpf.LoadAbsolute{Off: numberOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpGreaterThan, Val: lastKnownCall, SkipFalse: 1}, // and those of x32
		bpf.RetConstant{Val: lack},
	}
	for _, call := range slices.Concat(denied, deniedHere) {
		p.always(call, deny)
	}
	p.files(readOnly)
	// A filter cannot read clone3's flags; C libraries fall back on clone.
	p.always(unix.SYS_CLONE3, lack)
	p.always(unix.SYS_FALLOCATE, unix.SECCOMP_RET_ERRNO|uint32(unix.EOPNOTSUPP))
	if children {
		p.when(unix.SYS_CLONE, 0, unix.CLONE_NEWUSER|unix.CLONE_PARENT, []uint32{0}, allow, deny)
	} else {
		p.when(unix.SYS_CLONE, 0, unix.CLONE_THREAD, []uint32{0}, end, allow)
		for _, call := range forkCalls {
			p.always(call, end)
		}
	}
	p.signals(unix.SYS_KILL, 1)
	p.signals(unix.SYS_TGKILL, 2)
	p.when(unix.SYS_PRLIMIT64, 0, whole, []uint32{0}, allow, deny)
	p.when(unix.SYS_PRCTL, 0, whole, []uint32{unix.PR_SET_PDEATHSIG, unix.PR_SET_DUMPABLE}, deny, allow)
	// An owner gets the signals of a descriptor.
	p.when(unix.SYS_FCNTL, 1, whole, []uint32{unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE}, deny, allow)
	p.when(unix.SYS_IOCTL, 1, whole, harmlessIoctls, allow, deny)
	// asyncio needs a pair of streams; a datagram pair could send to any address.
	p.when(unix.SYS_SOCKETPAIR, 1, 0xf, []uint32{unix.SOCK_STREAM}, allow, deny)
	// RLIMIT_DATA does not count shared memory.
	const sharedMemory = unix.MAP_SHARED | unix.MAP_ANONYMOUS
	p.when(unix.SYS_MMAP, 3, sharedMemory, []uint32{sharedMemory}, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOMEM), allow)
	return append(p, bpf.RetConstant{Val: allow})
}

// canFilter reports whether the kernel takes filters, and so minds a missing one.
func canFilter() bool {
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, 0)
	return errno == unix.EFAULT
}

// filterProgram returns the filter, with anyProcess for the id of the process that takes it.
func filterProgram(children, readOnly bool) ([]bpf.RawInstruction, error) {
	return bpf.Assemble(filter(children, readOnly))
}

func (s *script) filterSystemCalls(children, readOnly bool) {
	raw, err := filterProgram(children, readOnly)
	if s.filter, s.err = raw, cmp.Or(s.err, err); err == nil {
		loaded := unix.SockFprog{Len: uint16(len(raw)), Filter: (*unix.SockFilter)(unsafe.Pointer(&raw[0]))}
		s.add(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, address(s, &loaded)).
			harmless = []unix.Errno{unix.ENOSYS, unix.EINVAL} // the kernel has no filters
	}
}
