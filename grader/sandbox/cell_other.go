//go:build !linux

package sandbox

import (
	"os"
	"time"
)

// startDelay is how long a new process may sleep for the system's sake. macOS
// scans a program at its first start, one program at a time, and Windows each
// library that it loads.
var startDelay = 2 * time.Second

func openStream(path string, forWriting bool) (ours, theirs *os.File, err error) {
	return openFileStream(path, forWriting)
}

func (c *Cell) startTool(command Command) error { return c.start(command) }

// triedToFork is false here, where the attempt only fails.
func triedToFork(*os.ProcessState) bool { return false }

// freeTasks cannot be told here. A start that is refused still names the cause.
func freeTasks() int64 { return unlimited }
