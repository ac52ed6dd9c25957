package sandbox

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

var diskFull = []syscall.Errno{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED}

func readMachineLimits() machineLimits {
	return machineLimits{unlimited, unlimited, unlimited, unlimited, unlimited}
}

// freeDisk returns the bytes and the files that the disk of dir can still take.
func freeDisk(dir string) (bytes, files int64) {
	var free uint64
	if name, err := windows.UTF16PtrFromString(dir); err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return unlimited, unlimited
	}
	return int64(free), unlimited
}

// explainStart names what kept a program from starting.
func explainStart(err error) error {
	switch errno, _ := errors.AsType[syscall.Errno](err); errno {
	case windows.ERROR_SYSTEM_INTEGRITY_POLICY_VIOLATION, windows.ERROR_ACCESS_DISABLED_BY_POLICY:
		return blockedByPolicy(err)
	case windows.ERROR_VIRUS_INFECTED, windows.ERROR_VIRUS_DELETED:
		return fmt.Errorf("the virus scanner blocked the program; exclude %s from it, or use etude in WSL 2: %w", os.TempDir(), err)
	case windows.ERROR_NOT_ENOUGH_MEMORY, windows.ERROR_COMMITMENT_LIMIT:
		return &Shortage{Cause: "this machine has too little memory; close some programs", Err: err}
	}
	return err
}

// blockedAtExit tells of a library that was refused once the program had started.
func blockedAtExit(state *os.ProcessState) error {
	if status := windows.NTStatus(state.ExitCode()); status == windows.STATUS_SYSTEM_INTEGRITY_POLICY_VIOLATION {
		return blockedByPolicy(status)
	}
	return nil
}

func blockedByPolicy(err error) error {
	return fmt.Errorf("this machine's Smart App Control, or an administrator's policy, blocks programs that are not signed, "+
		"as one that was just compiled is not; use etude in WSL 2, or see Windows Security, App & browser control: %w", err)
}
