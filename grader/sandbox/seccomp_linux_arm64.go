package sandbox

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

var forkCalls, deniedHere, changingHere []uint32

// openCalls gives the place of the flags among each call's arguments.
var openCalls = map[uint32]uint32{unix.SYS_OPENAT: 2}
