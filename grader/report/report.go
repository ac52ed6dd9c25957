// Package report renders a report for a person or a platform. A renderer only
// reads the report; each has a file of its own.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
)

// A Format is one way to write a report.
type Format struct {
	Write func(w io.Writer, report grader.Report) error
	// AlwaysSucceeds says that the platform takes any exit status but 0 for a
	// fault of the grader.
	AlwaysSucceeds bool
}

var formats = map[string]Format{
	"text": {Write: writeText},
	"json": {Write: writeJSON},
}

// Names returns the names of the formats.
func Names() []string { return slices.Sorted(maps.Keys(formats)) }

// Lookup returns the format with the name.
func Lookup(name string) (Format, error) {
	format, ok := formats[strings.ToLower(name)]
	if !ok {
		return format, fmt.Errorf("unknown format %q; %s", name, text.Suggest(name, Names()))
	}
	return format, nil
}

// writeJSON writes the report on one line.
func writeJSON(w io.Writer, report grader.Report) error { return json.NewEncoder(w).Encode(report) }
