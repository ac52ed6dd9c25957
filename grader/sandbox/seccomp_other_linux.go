//go:build !amd64 && !arm64

package sandbox

import "golang.org/x/net/bpf"

func filterProgram(bool, uint32) ([]bpf.RawInstruction, error) { return nil, nil }

// There is no filter for this architecture, as Probe reports.
func filterSystemCalls(_, _ bool) error { return nil }

func canFilter() bool { return false }
