package report

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"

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
	return f.writeFile(output, &written)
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
