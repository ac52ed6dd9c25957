//go:build !amd64 && !arm64

package sandbox

import (
	"runtime"
	"syscall"
)

// vfork copies etude's memory here, which needs no assembly.
//
//go:nosplit
//go:norace
func vfork() int {
	first, second := uintptr(syscall.SIGCHLD), uintptr(0)
	if runtime.GOARCH == "s390x" { // the stack comes before the flags
		first, second = second, first
	}
	pid, _, errno := syscall.RawSyscall(syscall.SYS_CLONE, first, second, 0)
	if errno != 0 {
		return -int(errno)
	}
	return int(pid)
}
