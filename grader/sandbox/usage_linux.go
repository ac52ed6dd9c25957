package sandbox

import (
	"bytes"
	"cmp"
	"errors"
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

// ignoreGone keeps only the errors that say that etude could not look, as
// against those of a file or a process that is not there.
func ignoreGone(err error) error {
	if errors.Is(err, unix.EMFILE) || errors.Is(err, unix.ENFILE) || errors.Is(err, unix.ENOMEM) {
		return err
	}
	return nil
}

func readStat(dir string) (stat, error) {
	content, err := os.ReadFile(dir + "/stat")
	// The name before the fields is in brackets and may hold anything.
	fields := bytes.Fields(content[bytes.LastIndexByte(content, ')')+1:])
	if len(fields) < 22 {
		return stat{}, ignoreGone(err)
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
	}, nil
}

// numbered returns the entries of a folder of /proc that are named by a number.
func numbered(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name[0] >= '0' && name[0] <= '9' {
			paths = append(paths, dir+"/"+name)
		}
	}
	return paths, ignoreGone(err)
}

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

// members returns the cell's processes.
func (c *Cell) members() (pids []int, err error) {
	if !c.command.Children {
		return []int{c.process.pid}, nil
	}
	all, err := numbered("/proc")
	for _, dir := range all {
		pid, _ := strconv.Atoi(path.Base(dir))
		if group, _ := unix.Getpgid(pid); group == c.process.pid {
			pids = append(pids, pid)
		}
	}
	return pids, err
}

func (c *Cell) usage() (u usage, _ error) {
	pids, err := c.members()
	errs := []error{err}
	for _, pid := range pids {
		dir := procDir(pid)
		process, err := readStat(dir)
		errs = append(errs, err)
		u.tasks += process.threads
		// The figures are the first thread's, which may be waiting or have ended.
		if !process.runnable && u.tasks <= MaxTasks {
			threads, err := numbered(dir + "/task")
			errs = append(errs, err)
			for _, threadDir := range threads {
				thread, err := readStat(threadDir)
				errs = append(errs, err)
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
	return u, cmp.Or(errs...)
}

func deletedButOpen(dir string) (size int64) {
	descriptors, _ := numbered(dir + "/fd") // the next look counts what this one misses
	for _, fd := range descriptors {
		if info, err := os.Stat(fd); err == nil && info.Sys().(*syscall.Stat_t).Nlink == 0 {
			size += info.Size()
		}
	}
	return size
}

// cpu returns too little where it cannot look, which usage then reports.
func (c *Cell) cpu() (total time.Duration) {
	pids, _ := c.members()
	for _, pid := range pids {
		// This is the clock that clock_getcpuclockid(3) gives: exact, and cheap.
		var clock unix.Timespec
		var process stat
		err := unix.ClockGettime(int32(^pid<<3|2), &clock)
		if err != nil || c.command.Children {
			process, _ = readStat(procDir(pid))
		}
		own := max(time.Duration(clock.Nano()), process.cpu)
		c.process.times.note(pid, own)
		total += own + process.ofChildren
	}
	return max(total, c.process.times.total)
}
