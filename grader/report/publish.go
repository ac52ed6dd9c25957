package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader"
)

// Publish writes a report of the solutions in dir to the file output, or else
// to standard output. When a format for programs goes to a file, standard error
// gets the text, so that a job's log still says what failed.
func (f Format) Publish(report grader.Report, dir, output string) error {
	if f.linksFiles {
		report = fromRepository(report, dir)
	}
	if output == "" || output == "-" {
		return f.Write(os.Stdout, report)
	}
	if !f.forPeople {
		_ = writeLog(os.Stderr, report) // the file is what counts
	}
	var written bytes.Buffer
	if err := f.Write(&written, report); err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(output), 0o755), Retract(output)); err != nil {
		return err
	}
	return os.WriteFile(output, written.Bytes(), 0o644)
}

// Retract removes an earlier report, which must not pass for the result of a
// run that fails. It also removes a link, which a student's repository could
// have in that place to have another file overwritten.
func Retract(output string) error {
	info, err := os.Lstat(output)
	isStream := output == "-" || strings.HasPrefix(output, "/dev/") || strings.HasPrefix(output, "/proc/")
	switch {
	case err != nil || isStream:
	case info.IsDir():
		return fmt.Errorf("--output: %s is a folder; name a file", output)
	case slices.Contains([]string{".go", ".py"}, strings.ToLower(filepath.Ext(output))):
		return fmt.Errorf("--output: %s is a source file, which the report would replace; name another file", output)
	case info.Mode()&^fs.ModeSymlink&fs.ModeType == 0:
		return os.Remove(output)
	}
	return nil
}

// fromRepository makes the report's paths start from the CI job's checkout.
func fromRepository(report grader.Report, dir string) grader.Report {
	root, err := filepath.EvalSymlinks(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR")))
	if err != nil || !filepath.IsAbs(root) {
		return report
	}
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir)
	if dir, err = filepath.Rel(root, dir); err != nil || !filepath.IsLocal(dir) {
		return report
	}
	report.Exercises = slices.Clone(report.Exercises)
	for i, result := range report.Exercises {
		report.Exercises[i].File = filepath.ToSlash(filepath.Join(dir, result.File))
	}
	return report
}
