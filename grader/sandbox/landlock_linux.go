package sandbox

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// The Landlock calls are made directly because the rules are for another process;
// go-landlock binds the one that calls it.

// A ruleset is a Landlock descriptor, or -1 where the kernel has no Landlock.
type ruleset int

const (
	mayRead = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	mayRun  = mayRead | unix.LANDLOCK_ACCESS_FS_EXECUTE
	// No links, devices or sockets: etude itself reads what a build leaves behind.
	mayWrite = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_DIR |
		unix.LANDLOCK_ACCESS_FS_REMOVE_FILE | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR
	onFiles = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

// timeZones is where every language looks for them.
const timeZones = "/usr/share/zoneinfo"

// handledBy returns all that a version of Landlock can forbid.
func handledBy(version uintptr) unix.LandlockRulesetAttr {
	handled := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1}
	if version >= 2 {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= 3 {
		handled.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= 4 {
		handled.Handled_access_net = unix.LANDLOCK_ACCESS_NET_BIND_TCP | unix.LANDLOCK_ACCESS_NET_CONNECT_TCP
	}
	if version >= 6 {
		handled.Scoped = unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | unix.LANDLOCK_SCOPE_SIGNAL
	}
	return handled
}

// landlockRules lets a command write in dir, and read little else.
func landlockRules(dir string, command Command) (ruleset, error) {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return -1, nil
	}
	handled := handledBy(version)
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return -1, errno
	}
	grants := map[string]uint64{dir: mayRead | mayWrite, "/dev/null": mayRead | mayWrite, "/dev/urandom": mayRead, timeZones: mayRead, command.Args[0]: mayRun}
	if command.Children {
		grants[dir] |= mayRun
	}
	for _, path := range command.Read {
		grants[path] = mayRun
	}
	for path, access := range grants {
		if err := ruleset(fd).allow(from(dir, path), access&handled.Handled_access_fs); err != nil {
			ruleset(fd).close()
			return -1, err
		}
	}
	return ruleset(fd), nil
}

func (r ruleset) allow(path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
	if err == unix.ENOTDIR {
		access &= onFiles
		fd, err = unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	}
	if err != nil {
		return ignoreGone(err) // systems differ in which of the usual places they have
	}
	defer unix.Close(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(r), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func (r ruleset) active() bool { return r >= 0 }

func (r ruleset) close() {
	if r.active() {
		_ = unix.Close(int(r))
	}
}
