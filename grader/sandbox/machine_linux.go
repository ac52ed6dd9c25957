package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"example.com/etude/grader/internal/disk"
)

// Loading a course, before there is a sandbox, could already take the last thread.
func init() { limitCores(softLimit(unix.RLIMIT_NPROC) / tasksPerCore) }

// freeTasks returns how many more threads and processes the user's limit and the
// control groups allow. It is exact only where that is few.
func freeTasks() int64 {
	free := softLimit(unix.RLIMIT_NPROC)
	// Root's cells have users of their own.
	if os.Geteuid() != 0 && free < systemTasks()+4*MaxTasks {
		processes, _ := numbered("/proc")
		for _, dir := range processes {
			if info, err := os.Stat(dir); err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid() {
				process, _ := readStat(dir)
				free -= int64(process.threads)
			}
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		// The lines are id:controller:path, and version 2 names no controller.
		if fields := strings.SplitN(strings.TrimSpace(line), ":", 3); len(fields) == 3 && (fields[1] == "" || fields[1] == "pids") {
			for dir := range disk.Upwards(filepath.Join("/sys/fs/cgroup", fields[1], fields[2])) {
				if limit, ok := readNumber(dir + "/pids.max"); ok {
					used, _ := readNumber(dir + "/pids.current")
					free = min(free, limit-used)
				}
			}
		}
	}
	return free
}

func systemTasks() int64 {
	var system unix.Sysinfo_t
	_ = unix.Sysinfo(&system) // it fails only for a bad address
	return int64(system.Procs)
}

func readNumber(path string) (n int64, ok bool) {
	content, _ := os.ReadFile(path)
	_, err := fmt.Sscan(string(content), &n)
	return n, err == nil
}

// threadStacks is how far a process may raise its limit on data. A thread's
// stack counts against that limit at its full size, though little of it is used.
const threadStacks = 4 << 30

// resourceLimits returns a cell's limits, but for that on its stack.
func resourceLimits(command Command) map[int]unix.Rlimit {
	limits := map[int]unix.Rlimit{}
	set := func(resource int, soft, hard int64) {
		var allowed unix.Rlimit
		if unix.Getrlimit(resource, &allowed) == nil {
			limits[resource] = unix.Rlimit{Cur: min(uint64(soft), allowed.Max), Max: min(uint64(hard), allowed.Max)}
		}
	}
	set(unix.RLIMIT_DATA, command.Data, command.Data+threadStacks) // RLIMIT_AS would stop a Go program from starting
	set(unix.RLIMIT_FSIZE, MaxDisk+1, MaxDisk+1)                   // so that a file that reaches it is past the limit
	set(unix.RLIMIT_NOFILE, maxOpenFiles, maxOpenFiles)
	set(unix.RLIMIT_CORE, 0, 0)
	// The kernel counts all of a user's tasks, so this can only hold back a flood
	// until the next look finds more than MaxTasks. The last few are etude's.
	tasks := max(0, min(systemTasks()+4*MaxTasks, softLimit(unix.RLIMIT_NPROC)-ownTasks))
	set(unix.RLIMIT_NPROC, tasks, tasks)
	return limits
}

// stackLimit sets only the soft limit, which programs that recurse deeply raise further.
func stackLimit() (limit unix.Rlimit) {
	_ = unix.Getrlimit(unix.RLIMIT_STACK, &limit) // it fails only for a bad address
	limit.Cur = min(64<<20, limit.Max)
	return limit
}
