package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"example.com/etude"
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/kind"
)

// drawAhead runs the built-in course's generators, so that a student of Python
// needs no Go. It writes the inputs into stage, and returns the path of an overlay
// by which go build embeds them as if they lay under root.
func drawAhead(ctx context.Context, root, stage string) (overlay string, err error) {
	c, err := course.Load(etude.Course, kind.All)
	if err != nil {
		return "", err
	}
	exercises, err := c.Exercises()
	if err != nil {
		return "", err
	}
	g, err := grader.New(c, grader.Options{})
	if err != nil {
		return "", err
	}
	defer g.Close()
	replaced := map[string]string{}
	for _, e := range exercises {
		drawn, err := g.DrawAhead(ctx, e)
		if err != nil {
			return "", errors.New(course.Explain(err))
		}
		path := filepath.Join(stage, e.ID+".json")
		if err := writeJSON(path, drawn); err != nil {
			return "", err
		}
		replaced[filepath.Join(root, e.DrawnPath())] = path
	}
	overlay = filepath.Join(stage, "overlay")
	return overlay, writeJSON(overlay, map[string]any{"Replace": replaced})
}

func writeJSON(path string, v any) error {
	encoded, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(path, encoded, 0o644)
}
