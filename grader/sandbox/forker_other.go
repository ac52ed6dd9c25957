//go:build !linux

package sandbox

import "errors"

// A Forker starts cells by forking an interpreter, which only Linux can confine.
type Forker struct{}

// NewForker always fails here.
func (s *Sandbox) NewForker(Command, []byte) (*Forker, error) { return nil, errors.ErrUnsupported }

// Close does nothing.
func (*Forker) Close() {}

// Cell always fails here.
func (*Forker) Cell() (*Cell, error) { return nil, errors.ErrUnsupported }
