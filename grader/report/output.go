package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Retract removes an earlier report, which must not pass for the result of a
// run that fails, and refuses any other file. It also removes a link, which a
// student's repository could have in that place to have another file overwritten.
func Retract(output string) error {
	info, err := os.Lstat(output)
	isSource := func(l *lang.Language) bool { return strings.EqualFold(l.Extension, filepath.Ext(output)) }
	switch {
	case err != nil || isStream(output):
		return nil
	case info.IsDir():
		return fmt.Errorf("--output: %s is a folder; name a file", output)
	case slices.ContainsFunc(languages.All, isSource):
		return fmt.Errorf("--output: %s is a source file, which the report would replace; name another file", output)
	case info.Mode()&fs.ModeSymlink != 0 || info.Mode().IsRegular() && info.Size() == 0:
		return os.Remove(output)
	case !info.Mode().IsRegular():
		return nil
	}
	content, err := text.Read(os.DirFS(filepath.Dir(output)), filepath.Base(output), junitLimit)
	switch {
	case err == nil && (isForPrograms(content) || wasWritten(content)):
		return os.Remove(output)
	case err == nil && headline().MatchString(content):
		return backUp(output)
	}
	return fmt.Errorf("--output: %s is there already, and is not an earlier report; name another file", output)
}

// isStream reports whether a name stands for an open file, as /dev/stdout does.
func isStream(output string) bool {
	return output == "-" || strings.HasPrefix(output, "/dev/") && !strings.HasPrefix(output, "/dev/shm/") || strings.HasPrefix(output, "/proc/")
}

// headline is the shape of a text report's first line.
var headline = text.Pattern(`^[a-z]+ +[a-z0-9_-]+  \S`)

// isForPrograms reports whether content is a report in JSON or XML.
func isForPrograms(content string) bool {
	var inJSON struct {
		Score     *float64
		Exercises []any
		Tests     []any
	}
	var inXML struct {
		XMLName xml.Name `xml:"testsuites"`
	}
	return json.Unmarshal([]byte(content), &inJSON) == nil && inJSON.Score != nil && (inJSON.Exercises != nil || inJSON.Tests != nil) ||
		xml.Unmarshal([]byte(content), &inXML) == nil
}

// wasWritten reports whether a text report is as etude wrote it. Somebody may
// have added comments to one.
func wasWritten(content string) bool {
	c, err := cache.Open()
	return err == nil && c.Has(cache.Key("report", content))
}

func backUp(output string) error {
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s.%d.bak", output, n)
		if _, err := os.Lstat(backup); err != nil {
			fmt.Fprintf(os.Stderr, "%s may have been edited, and is kept as %s\n", Harmless(output), Harmless(backup))
			return os.Rename(output, backup)
		}
	}
}

func (f Format) writeFile(output string, content *bytes.Buffer) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(output), 0o755), Retract(output)); err != nil {
		return err
	}
	if f.forPeople {
		if c, err := cache.Open(); err == nil { // or else the next run keeps a backup
			c.Put(cache.Key("report", content.String()), true)
		}
	}
	return os.WriteFile(output, content.Bytes(), 0o644)
}
