//go:build !linux

package sandbox

import "os"

// openStream keeps a stream in a file beside the cell's folder.
func openStream(path string, forWriting bool) (ours, theirs *os.File, err error) {
	if ours, err = os.Create(path); err != nil {
		return nil, nil, err
	}
	flag := os.O_RDONLY
	if forWriting {
		flag = os.O_WRONLY | os.O_APPEND
	}
	theirs, err = os.OpenFile(path, flag, 0)
	return ours, theirs, err
}

func (c *Cell) startTool(command Command) error { return c.start(command) }

func (c *Cell) removeStreams() {
	for _, stream := range c.streams {
		if stream != nil {
			stream.Close()
			_ = os.Remove(stream.Name()) // or it goes with the sandbox
		}
	}
}

// triedToFork is false here, where the attempt only fails.
func triedToFork(*os.ProcessState) bool { return false }
