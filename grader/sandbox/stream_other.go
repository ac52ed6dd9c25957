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

// prepare has nothing to do where the command is started directly.
func (c *Cell) prepare() error { return nil }

// standardFiles returns the command's input, output and error.
func (c *Cell) standardFiles() []*os.File {
	files := []*os.File{c.inherited[0], c.inherited[1], c.inherited[1]}
	if c.command.SplitOutput {
		files[2] = c.inherited[2]
	}
	return files
}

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
