package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/text"
)

func readDoc(t *testing.T, name string) string {
	return gradertest.Must(text.Read(os.DirFS("../../docs"), name, course.MaxSource))(t)
}

// TestAuthorsDocs does what the author's pages say. A block of code is the file that
// the line before it names. In a console block each command is run, and must
// print the lines below it; `mkdir` starts a course of its own.
func TestAuthorsDocs(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	for name, page := range map[string]string{
		"guide":    readDoc(t, "instructors.md") + readDoc(t, "verify.md"), // the second goes on with the first's course
		"examples": readDoc(t, "examples.md"),
	} {
		const start = "```console\n$ mkdir "
		parts := strings.Split(page, start)
		for i, part := range parts {
			if i > 0 {
				part = start + part
			} else if len(parts) > 1 {
				continue
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				follow(t, part)
			})
		}
	}
}

func follow(t *testing.T, page string) {
	for fence, program := range map[string]string{"```python": "python3", "```c\n": "cc"} {
		if strings.Contains(page, fence) {
			gradertest.Need(t, program)
		}
	}
	dir, commands := t.TempDir(), 0
	for _, block := range regexp.MustCompile("(?s)([^\n]*)\n*```(\\w*)\n(.*?)```\n").FindAllStringSubmatch(page, -1) {
		lead, language, content := block[1], block[2], block[3]
		named := regexp.MustCompile("`([^`]+)`:$").FindStringSubmatch(lead)
		switch {
		case language == "console":
			for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
				dir = runShown(t, dir, step)
				commands++
			}
		case named != nil:
			path := filepath.Join(dir, named[1])
			if strings.HasPrefix(lead, "Add to") {
				content = string(gradertest.Must(os.ReadFile(path))(t)) + "\n" + content
			}
			writeShown(t, path, content)
		case language != "":
			t.Errorf("this example is no file, and so is not tested:\n%s", content)
		}
	}
	if commands == 0 {
		t.Error("no command was found")
	}
}

func writeShown(t *testing.T, path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// runShown runs one command of a page, and returns the folder of the next.
func runShown(t *testing.T, dir, step string) string {
	line, shown, _ := strings.Cut(step, "\n")
	args := gradertest.Must(shellwords.Parse(line))(t)
	switch args[0] {
	case "mkdir":
		writeShown(t, filepath.Join(dir, args[1], ".keep"), "")
		return dir
	case "cd":
		return filepath.Join(dir, args[1])
	}
	command := exec.CommandContext(t.Context(), gradertest.Binary(t), args[1:]...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if shouldFail := strings.HasPrefix(shown, "unsound") || strings.HasPrefix(shown, "todo"); (err != nil) != shouldFail {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	rest := "\n" + regexp.MustCompile(`(?m)^ +| +$`).ReplaceAllString(regexp.MustCompile(` +`).ReplaceAllString(string(output), " "), "")
	for wanted := range strings.Lines(shown) {
		_, after, found := strings.Cut(rest, "\n"+strings.Join(strings.Fields(wanted), " ")+"\n")
		if rest = "\n" + after; !found {
			t.Fatalf("%s does not print\n%s\nbut\n%s", line, wanted, output)
		}
	}
	if manifest := filepath.Join(dir, course.ManifestPath); args[1] == "new" { // the test must repeat
		written := string(gradertest.Must(os.ReadFile(manifest))(t))
		writeShown(t, manifest, regexp.MustCompile(`seed = \d+`).ReplaceAllString(written, "seed = 1"))
	}
	return dir
}

func TestFormatPageHasEveryKey(t *testing.T) {
	t.Parallel()
	page := readDoc(t, "format.md") + readDoc(t, "limits.md")
	for _, table := range []any{course.Manifest{}, course.Commands{}, course.Spec{}, course.Limits{}, course.Attempt{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(table)) {
			if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" && key != "-" && !regexp.MustCompile("\n\\| [^|]*`"+key+"`").MatchString(page) {
				t.Errorf("neither format.md nor limits.md has a row for %s", key)
			}
		}
	}
}
