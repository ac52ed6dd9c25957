package scaffold

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

func (s *skeleton) setFileKeys() {
	var given []string
	for _, from := range s.Given {
		given = append(given, filepath.Base(from))
	}
	for i, names := range [][]string{s.Files, given, s.Packages} {
		if len(names) > 0 {
			s.setKey([]string{"files", "given", "packages"}[i], names)
		}
	}
}

// addGiven copies each given file from where the draft says, or starts it if there is none.
func (s *skeleton) addGiven() error {
	for _, from := range s.Given {
		to := s.dir + filepath.Base(from)
		if _, taken := s.files[to]; taken {
			return fmt.Errorf("--given: the exercise has another file named %s", filepath.Base(from))
		}
		file, err := os.Open(from)
		var content []byte
		if errors.Is(err, fs.ErrNotExist) {
			if language := s.course.LanguageOf(from); language != "" {
				content = []byte(furtherFile(s.course.Lang(language), s.ID, s.spec.Kind.Mode))
			}
			s.todo("Write what students are given.", s.add(to, string(content)))
			continue
		} else if err == nil {
			content, err = text.ReadAtMost(file, course.MaxData)
			file.Close()
		}
		if err != nil {
			return fmt.Errorf("--given: %s: %w", from, err)
		}
		s.add(to, string(content))
	}
	return nil
}

func furtherFile(l *lang.Language, id string, mode lang.Mode) string {
	if l.Authoring.FurtherFile == nil {
		return ""
	}
	return l.Authoring.FurtherFile(id, mode)
}

// addSolution writes a solution's files into a folder, and returns their paths.
func (s *skeleton) addSolution(dir string, l *lang.Language, entry string, notebooks bool) (paths []string) {
	for i, name := range s.course.FileNames(s.ID, s.spec, l.Name) {
		content := entry
		if i > 0 {
			content = furtherFile(l, s.ID, s.spec.Kind.Mode)
		}
		if forms := course.Forms(l, name); notebooks && len(forms) > 1 && slices.Contains(s.Files, forms[1]) {
			name, content = forms[1], asNotebook(l, content)
		}
		paths = append(paths, s.add(path.Join(dir, name), content))
	}
	return paths
}

// asNotebook returns a notebook of one cell.
func asNotebook(l *lang.Language, code string) string {
	type object = map[string]any
	cell := object{
		"cell_type": "code", "execution_count": nil, "id": "solution", "metadata": object{}, "outputs": []any{},
		"source": append([]string{}, slices.Collect(strings.Lines(strings.TrimSuffix(code, "\n")))...),
	}
	var written strings.Builder
	encoder := json.NewEncoder(&written)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	// It holds only plain data.
	_ = encoder.Encode(object{"cells": []any{cell}, "metadata": object{"language_info": object{"name": l.Name}}, "nbformat": 4, "nbformat_minor": 5})
	return written.String()
}
