// Package report renders a report for a person or a platform. A renderer only
// reads the report and the platform's variables; each has a file of its own.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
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

	forPeople  bool // it reads well in a log
	linksFiles bool // the platform looks for files from the root of the repository
}

var formats = map[string]Format{
	"text":        {Write: writeLog, forPeople: true},
	"json":        {Write: writeJSON},
	"junit":       {Write: writeJUnit, linksFiles: true},
	"github":      {Write: writeGitHub, forPeople: true, linksFiles: true},
	"gradescope":  {Write: writeGradescope, AlwaysSucceeds: true},
	"classroom50": {Write: writeClassroom50, AlwaysSucceeds: true},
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

// writeLog writes the text format. Only a terminal gets it unchanged, as any
// pipe or file may end up in a CI log.
func writeLog(w io.Writer, report grader.Report) error {
	written := Inert(Painter{}.Report(report))
	if w == os.Stdout && Stdout().Colour && os.Getenv("CI")+os.Getenv("GITHUB_ACTIONS") == "" {
		written = Stdout().Report(report)
	}
	_, err := io.WriteString(w, written)
	return err
}

// writeJSON writes the report on one line.
func writeJSON(w io.Writer, report grader.Report) error {
	encoded, err := encodeJSON(report, "")
	if err == nil {
		_, err = io.WriteString(w, encoded)
	}
	return err
}

// encodeJSON returns JSON in which a log finds no command. No line of JSON
// starts with a colon, and a marker can stand only inside a string.
func encodeJSON(v any, indent string) (string, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", indent)
	err := encoder.Encode(v)
	return spellMarkers(out.String(), `\u005b`), err
}
