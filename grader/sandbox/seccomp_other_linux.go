//go:build !amd64 && !arm64

package sandbox

import "golang.org/x/net/bpf"

func filterProgram(_, _ bool) ([]bpf.RawInstruction, error) { return nil, nil }

// There is no filter for this architecture, as Probe reports.
func (*script) filterSystemCalls(_, _ bool) {}

func canFilter() bool { return false }
