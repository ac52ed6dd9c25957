package sandbox

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// Cells take user ids in turn, from where another etude is unlikely to be.
var (
	firstUser  = rand.Int64N(100_000_000)
	usersTaken atomic.Int64
)

// cellUsers returns ids that no account and no other cell is likely to have. The
// second, from systemd's range for passing users, is for containers that map
// only 65,536.
func cellUsers() []int {
	n := int((firstUser + usersTaken.Add(1)) % 100_000_000)
	return []int{1_900_000_000 + n, 61184 + n%4336}
}

// dropPrivileges makes root's cell a user of its own with no capabilities.
// That is the barrier left where Landlock is missing.
//
// Toolchains often lie in root's home, which no other user can enter. The cell
// keeps the capability to read there where Landlock bounds its reading anyway,
// or where the solution is the user's own.
func (c *Cell) dropPrivileges(s *script, command Command, landlocked bool) error {
	header, kept := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, new([2]unix.CapUserData)
	var reading []uintptr // the capability to keep, if any
	if os.Geteuid() == 0 {
		private := ""
		if !landlocked {
			private = firstPrivate(command.Read)
		}
		if private != "" && c.sandbox.strict {
			return fmt.Errorf("without Landlock a solution runs as another user, who cannot read %s; install the toolchain where every user can", private)
		}
		held := new([2]unix.CapUserData)
		if err := unix.Capget(header, &held[0]); err != nil {
			return err
		}
		holds := func(capability uintptr) bool { return held[0].Effective&(1<<capability) != 0 }
		if i := slices.IndexFunc(readCapabilities, holds); i >= 0 && (landlocked || private != "") {
			reading = readCapabilities[i : i+1]
			// These two change nothing. They fail, before anything is given up, where those that keep the capability would.
			s.add(unix.SYS_CAPSET, address(s, header), address(s, held))
			s.add(unix.SYS_PRCTL, unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL)
			// Or access(2) would ignore the capability, and gcc find neither its parts nor TMPDIR.
			const noSetuidFixup = 1 << 2
			s.add(unix.SYS_PRCTL, unix.PR_SET_SECUREBITS, noSetuidFixup).harmless = notAllowed
			kept[0] = unix.CapUserData{Effective: 1 << reading[0], Permitted: 1 << reading[0], Inheritable: 1 << reading[0]}
		}
		if holds(unix.CAP_SETUID) && holds(unix.CAP_SETGID) {
			c.switchUser(s)
		}
	}
	s.add(unix.SYS_CAPSET, address(s, header), address(s, kept))
	for _, capability := range reading {
		s.add(unix.SYS_PRCTL, unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, capability)
	}
	return nil
}

// Docker grants only the second of these by default.
var readCapabilities = []uintptr{unix.CAP_DAC_READ_SEARCH, unix.CAP_DAC_OVERRIDE}

// notAllowed is how a container refuses what the cell can do without.
var notAllowed = []unix.Errno{unix.EPERM}

// switchUser stays root where there is no other user to become, as in a user
// namespace that maps one id.
func (c *Cell) switchUser(s *script) {
	for _, user := range cellUsers() {
		if id := uintptr(user); os.Chown(c.Dir, user, user) == nil {
			s.add(unix.SYS_PRCTL, unix.PR_SET_KEEPCAPS, 1)
			s.add(unix.SYS_SETRESGID, id, id, id)
			s.add(unix.SYS_SETGROUPS).harmless = notAllowed
			s.add(unix.SYS_SETRESUID, id, id, id)
			return
		}
	}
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
