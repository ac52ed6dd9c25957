package grader

import (
	"context"

	"example.com/etude/grader/internal/cache"
)

// GradeChanged is Grade for one's own work, except that, as with go test, a
// solution that has passed is not run again until it or its exercise changes.
func (g *Grader) GradeChanged(ctx context.Context, submissions ...Submission) (Report, error) {
	results, unkept := make([]Result, len(submissions)), map[int]string{}
	for i, s := range submissions {
		if results[i] = s.EmptyResult(s.precheck()); results[i].Verdict != "" {
			continue
		}
		key, err := g.Key(ctx, s.Exercise, s.Language)
		if err != nil {
			continue // grading tells of it
		}
		key = cache.Key("pass", key, s.Exercise.Title, s.Files, s.Remark)
		if kept := new(Result); g.Runner.Cache.Get(key, kept) {
			results[i] = *kept
		} else {
			unkept[i] = key
		}
	}
	g.complete(ctx, submissions, results)
	for i, key := range unkept {
		if results[i].Verdict == Pass {
			g.Runner.Cache.Put(key, results[i])
		}
	}
	return NewReport(g.Course.Pack, results...), ctx.Err()
}
