package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/parallel"
)

// CheckSources refuses a folder for WriteSources that holds anything: a file that is
// left from an earlier download would be compared too.
func CheckSources(dir string) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("--sources: %s is not empty; remove it, or name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--sources: %w", err)
	}
	return nil
}

// WriteSources writes the graded files as tools that look for similar code read them:
// EXERCISE/LANGUAGE/students/STUDENT/FILE, with the stubs in EXERCISE/LANGUAGE/base.
func WriteSources(ctx context.Context, dir string, class *handin.Class, exercises []*course.Exercise) error {
	names, teams := feedbackNames(class.Handins), map[string]int{}
	for i, h := range class.Handins {
		if _, seen := teams[h.Team]; !seen {
			teams[h.Team] = i
		}
	}
	var bases sync.Map
	return parallel.Each(ctx, len(names), func(ctx context.Context, i int) error {
		h := class.Handins[i]
		if err := ctx.Err(); err != nil || h.Team != "" && teams[h.Team] != i {
			return err
		}
		solutions, _ := class.Read(h, exercises)
		for _, s := range solutions {
			if s.Err != nil || s.IsStub() {
				continue
			}
			root := filepath.Join(dir, s.Exercise.ID, s.Language)
			write := func(folder string, files []course.File) error {
				err := os.MkdirAll(folder, 0o700)
				for _, file := range s.Exercise.SourceFiles(files) {
					path := filepath.Join(folder, filepath.FromSlash(file.Name))
					err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(file.Text), 0o600))
				}
				return err
			}
			// MOSS takes no spaces in a path.
			student := strings.ReplaceAll(strings.TrimSuffix(names[i], ".txt"), " ", "~")
			err := write(filepath.Join(root, "students", student), s.Files)
			if _, done := bases.LoadOrStore(root, true); !done {
				err = cmp.Or(err, write(filepath.Join(root, "base"), s.Stubs()))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
