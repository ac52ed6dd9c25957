package sandbox

import (
	"bytes"
	"os"
	"path"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// stat is a part of /proc/PID/stat, as proc(5) describes it.
type stat struct {
	runnable        bool
	threads         int
	cpu, ofChildren time.Duration // the second for those that it has waited for
	memory          int64
}

func readStat(dir string) stat {
	content, _ := os.ReadFile(dir + "/stat") // a process that is gone uses nothing
	// The name before the fields is in brackets and may hold anything.
	fields := bytes.Fields(content[bytes.LastIndexByte(content, ')')+1:])
	if len(fields) < 22 {
		return stat{}
	}
	field := func(number int) int {
		n, _ := strconv.Atoi(string(fields[number-3]))
		return n
	}
	const tick = 10 * time.Millisecond
	return stat{
		runnable:   fields[0][0] == 'R' || fields[0][0] == 'D',
		threads:    field(20),
		cpu:        time.Duration(field(14)+field(15)) * tick,
		ofChildren: time.Duration(field(16)+field(17)) * tick,
		memory:     int64(field(24)) * int64(os.Getpagesize()),
	}
}

func subfolders(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); name[0] >= '0' && name[0] <= '9' {
			paths = append(paths, dir+"/"+name)
		}
	}
	return paths
}

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

// members returns the cell's processes.
func (c *Cell) members() (pids []int) {
	if !c.command.Children {
		return []int{c.process.pid}
	}
	for _, dir := range subfolders("/proc") {
		pid, _ := strconv.Atoi(path.Base(dir))
		if group, _ := unix.Getpgid(pid); group == c.process.pid {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (c *Cell) usage() (u usage) {
	for _, pid := range c.members() {
		dir := procDir(pid)
		process := readStat(dir)
		u.tasks += process.threads
		// The figures are the first thread's, which may be waiting or have ended.
		if !process.runnable && u.tasks <= MaxTasks {
			for _, threadDir := range subfolders(dir + "/task") {
				thread := readStat(threadDir)
				if process.memory == 0 {
					process.memory, dir = thread.memory, threadDir
				}
				if process.runnable = thread.runnable; thread.runnable {
					break
				}
			}
		}
		u.memory += process.memory
		u.runnable = u.runnable || process.runnable
		u.unnamedFiles += deletedButOpen(dir)
	}
	return u
}

func deletedButOpen(dir string) (size int64) {
	for _, fd := range subfolders(dir + "/fd") {
		if info, err := os.Stat(fd); err == nil && info.Sys().(*syscall.Stat_t).Nlink == 0 {
			size += info.Size()
		}
	}
	return size
}

func (c *Cell) cpu() (total time.Duration) {
	for _, pid := range c.members() {
		// This is the clock that clock_getcpuclockid(3) gives: exact, and cheap.
		var clock unix.Timespec
		var process stat
		err := unix.ClockGettime(int32(^pid<<3|2), &clock)
		if err != nil || c.command.Children {
			process = readStat(procDir(pid))
		}
		own := max(time.Duration(clock.Nano()), process.cpu)
		c.process.times.note(pid, own)
		total += own + process.ofChildren
	}
	return max(total, c.process.times.total)
}
