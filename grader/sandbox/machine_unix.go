//go:build unix

package sandbox

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var diskFull = []syscall.Errno{unix.ENOSPC, unix.EDQUOT}

func readMachineLimits() machineLimits {
	return machineLimits{
		openFiles: softLimit(unix.RLIMIT_NOFILE), fileSize: softLimit(unix.RLIMIT_FSIZE),
		addressSpace: softLimit(unix.RLIMIT_AS), data: softLimit(unix.RLIMIT_DATA), freeTasks: freeTasks(),
	}
}

func softLimit(resource int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return unlimited
	}
	return int64(min(limit.Cur, unlimited))
}

// freeDisk returns the bytes and the files that the disk of dir can still take.
func freeDisk(dir string) (bytes, files int64) {
	bytes, files = unlimited, unlimited
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil {
		return bytes, files
	}
	// A file system that keeps no such count gives a total of 0.
	if disk.Blocks > 0 {
		bytes = int64(min(disk.Bavail, unlimited/uint64(disk.Bsize))) * int64(disk.Bsize) //nolint:unconvert // its type differs by system
	}
	if disk.Files > 0 {
		files = int64(min(disk.Ffree, unlimited))
	}
	return bytes, files
}

// blockedAtExit is nil: these systems refuse a program at its start, or kill it.
func blockedAtExit(*os.ProcessState) error { return nil }
