package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// cellUsers returns ids that no account and no other cell is likely to have. The
// second, from systemd's range for passing users, is for containers that map
// only 65,536.
func cellUsers() []int { return []int{1_900_000_000 + os.Getpid(), 61184 + os.Getpid()%4336} }

// dropPrivileges makes root's cell a user of its own with no capabilities.
// That is the barrier left where Landlock is missing.
//
// Toolchains often lie in root's home, which no other user can enter. The cell
// keeps the capability to read there where Landlock bounds its reading anyway,
// or where the solution is the user's own.
func dropPrivileges(r request, landlocked bool) error {
	var keep uint32
	if os.Geteuid() == 0 {
		private := ""
		if !landlocked {
			private = firstPrivate(r.Read)
		}
		if private != "" && r.Strict {
			return fmt.Errorf("without Landlock a solution runs as another user, who cannot read %s; install the toolchain where every user can", private)
		}
		if landlocked || private != "" {
			var err error
			if keep, err = readCapability(); err != nil {
				return err
			}
			// Or access(2) would ignore the capability, and gcc find neither its parts nor TMPDIR.
			const noSetuidFixup = 1 << 2
			_ = unix.Prctl(unix.PR_SET_SECUREBITS, noSetuidFixup, 0, 0, 0) // a container may not allow it
		}
		if err := switchUser(); err != nil {
			_ = unix.Chown(".", 0, 0) // for a command that runs all the same
			return err
		}
	}
	kept := [2]unix.CapUserData{{Effective: keep, Permitted: keep, Inheritable: keep}}
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &kept[0]); err != nil {
		return err
	}
	for _, capability := range readCapabilities {
		if keep == 1<<capability {
			return unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, capability, 0, 0)
		}
	}
	return nil
}

// Docker grants only the second of these by default.
var readCapabilities = []uintptr{unix.CAP_DAC_READ_SEARCH, unix.CAP_DAC_OVERRIDE}

// readCapability returns the one to keep, or 0 if root has neither. It fails,
// before anything is given up, where the calls that keep it would.
func readCapability() (uint32, error) {
	var held [2]unix.CapUserData
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	if err := unix.Capget(&header, &held[0]); err != nil {
		return 0, err
	}
	for _, capability := range readCapabilities {
		if held[0].Permitted&(1<<capability) != 0 {
			return 1 << capability, cmp.Or(unix.Capset(&header, &held[0]), unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0))
		}
	}
	return 0, nil
}

// switchUser stays root where there is no other user to become, as in a user
// namespace that maps one id.
func switchUser() error {
	for _, id := range cellUsers() {
		if _, _, errno := unix.RawSyscall(unix.SYS_SETRESGID, uintptr(id), uintptr(id), uintptr(id)); errno != 0 {
			continue
		}
		if unix.Chown(".", id, id) != nil {
			continue
		}
		if err := unix.Prctl(unix.PR_SET_KEEPCAPS, 1, 0, 0, 0); err != nil {
			return err
		}
		if _, _, errno := unix.RawSyscall(unix.SYS_SETGROUPS, 0, 0, 0); errno != 0 && errno != unix.EPERM {
			return errno
		}
		if _, _, errno := unix.RawSyscall(unix.SYS_SETRESUID, uintptr(id), uintptr(id), uintptr(id)); errno != 0 {
			return errno
		}
		break
	}
	return nil
}

// firstPrivate returns the first of the paths that other users cannot reach.
func firstPrivate(paths []string) string {
	for _, path := range paths {
		for part := path; part != filepath.Dir(part); part = filepath.Dir(part) {
			if info, err := os.Stat(part); err == nil && info.IsDir() && info.Mode()&0o001 == 0 {
				return path
			}
		}
	}
	return ""
}
