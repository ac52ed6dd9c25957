package grader

import (
	"context"
	"slices"

	"example.com/etude/grader/cache"
)

// GradeChanged is Grade for one's own work, except that, as with go test, a
// solution that has passed is not run again until it or its exercise changes.
func (g *Grader) GradeChanged(ctx context.Context, submissions ...Submission) (Report, error) {
	keys, results := make([]string, len(submissions)), make([]Result, len(submissions))
	var changed []Submission
	for i, s := range submissions {
		if key, err := g.Key(ctx, s.Exercise, s.Language); err == nil && s.Err == nil { // Grade tells of an error
			keys[i] = cache.Key("pass", key, s.Exercise.Title, s.Path, s.Text)
		}
		if keys[i] == "" || !g.Runner.Cache.Get(keys[i], &results[i]) {
			changed, results[i] = append(changed, s), Result{}
		}
	}
	graded, err := g.Grade(ctx, changed...)
	if err != nil {
		return graded, err
	}
	for _, result := range graded.Exercises {
		i := slices.IndexFunc(results, func(r Result) bool { return r.ID == "" })
		if results[i] = result; result.Verdict == Pass && keys[i] != "" {
			g.Runner.Cache.Put(keys[i], result)
		}
	}
	return NewReport(graded.Practice, results...), nil
}
