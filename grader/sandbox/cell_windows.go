package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Libraries is empty: Windows cells may read all that the user may.
var Libraries []string

type process struct {
	job, first windows.Handle
	lastCPU    time.Duration
	lastBusy   time.Time
}

var (
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	memoryInfo    = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
)

func (c *Cell) newJob() (err error) {
	if c.process.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(c.command.Data)}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY |
		windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	limits.BasicLimitInformation.ActiveProcessLimit = 1
	if c.command.Children {
		limits.BasicLimitInformation.ActiveProcessLimit = MaxTasks
	}
	_, err = windows.SetInformationJobObject(c.process.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

func (c *Cell) start(command Command) error {
	if err := c.newJob(); err != nil {
		return err
	}
	var channel []syscall.Handle
	for _, file := range c.inherited[3:] {
		if err := windows.SetHandleInformation(windows.Handle(file.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
		channel = append(channel, syscall.Handle(file.Fd()))
	}
	program := command.Args[0]
	if filepath.Ext(program) == "" { // as in a course's "./program"
		program += ".exe"
	}
	// Suspended, so that it does nothing before it is in the job.
	started, err := os.StartProcess(program, command.Args, &os.ProcAttr{
		Dir: c.Dir, Files: c.standardFiles(),
		Env: append(command.Env, fmt.Sprintf("%s=%d,%d", ChannelVariable, channel[0], channel[1]),
			"SYSTEMROOT="+os.Getenv("SYSTEMROOT"), "TEMP="+c.Dir, "TMP="+c.Dir),
		Sys: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.DETACHED_PROCESS, AdditionalInheritedHandles: channel},
	})
	if err != nil {
		return err
	}
	if err := c.admit(started.Pid); err != nil {
		_ = started.Kill()
		return err
	}
	c.launched(func() *os.ProcessState {
		state, _ := started.Wait()
		c.kill()
		return state
	})
	return nil
}

func (c *Cell) admit(pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	handle, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	c.process.first = handle
	if err := windows.AssignProcessToJobObject(c.process.job, handle); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(handle)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (c *Cell) kill() { _ = windows.TerminateJobObject(c.process.job, 1) }

func (c *Cell) release() {
	for _, handle := range []windows.Handle{c.process.job, c.process.first} {
		if handle != 0 {
			_ = windows.CloseHandle(handle)
		}
	}
	c.removeStreams()
}

// usage leaves all but the first process to the job. Windows does not say cheaply
// whether a process is ready to run, so one that has just run counts as such.
func (c *Cell) usage() usage {
	if cpu := c.cpu(); cpu != c.process.lastCPU {
		c.process.lastCPU, c.process.lastBusy = cpu, time.Now()
	}
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _          uint32
		_, workingSet uintptr
		_             [6]uintptr
	}
	_, _, _ = memoryInfo.Call(uintptr(c.process.first), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return usage{memory: int64(counters.workingSet), runnable: time.Since(c.process.lastBusy) < 250*time.Millisecond}
}

func (c *Cell) cpu() time.Duration {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel, _, _ int64 // in units of 100 ns
		_                  [4]uint32
	}
	_ = windows.QueryInformationJobObject(c.process.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return time.Duration(accounts.user+accounts.kernel) * 100
}
