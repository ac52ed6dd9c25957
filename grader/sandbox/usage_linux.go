package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// stat is a part of /proc/PID/stat, as proc(5) describes it.
type stat struct {
	runnable       bool
	group, threads int
	cpu            time.Duration // with that of the children it has waited for
	memory         int64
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
		runnable: fields[0][0] == 'R' || fields[0][0] == 'D',
		group:    field(5),
		threads:  field(20),
		cpu:      time.Duration(field(14)+field(15)+field(16)+field(17)) * tick,
		memory:   int64(field(24)) * int64(os.Getpagesize()),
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

// members returns the /proc folders of the cell's processes.
func (c *Cell) members() []string {
	if !c.command.Children {
		return []string{"/proc/" + strconv.Itoa(c.process.pid)}
	}
	var members []string
	for _, dir := range subfolders("/proc") {
		if readStat(dir).group == c.process.pid {
			members = append(members, dir)
		}
	}
	return members
}

func (c *Cell) usage() (u usage) {
	for _, dir := range c.members() {
		process := readStat(dir)
		u.memory += process.memory
		u.tasks += process.threads
		u.runnable = u.runnable || process.runnable
		if !u.runnable && u.tasks <= MaxTasks {
			for _, thread := range subfolders(dir + "/task") {
				u.runnable = u.runnable || readStat(thread).runnable
			}
		}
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
	// This is the clock that clock_getcpuclockid(3) gives: exact, and cheap.
	var clock unix.Timespec
	if !c.command.Children && unix.ClockGettime(int32(^c.process.pid<<3|2), &clock) == nil {
		return time.Duration(clock.Nano())
	}
	for _, dir := range c.members() {
		total += readStat(dir).cpu
	}
	return total
}
