package watch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestAnEndlessLoopIsNamedBeforeItsVerdict(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	manifest := filepath.Join(s.course, "exercises/double/exercise.toml")
	s.write(manifest, string(gradertest.Must(os.ReadFile(manifest))(t))+"[limits]\ntime = \"1m\"\n")
	s.watch(grader.Todo)
	// It sleeps past the steps that advice watches, so the verdict cannot come first.
	s.write(s.file, `package double
import "time"
func Double(n int) int {
	turns := 0
	for i := 0; i < 1; turns++ {
		if turns == 1_000_000 {
			time.Sleep(time.Hour)
		}
	}
	return n
}`)
	var early []grader.Advice
	s.until("early advice", func() bool { early = s.session.early; return early != nil })
	if !strings.Contains(early[0].Text, "`i` stays 0") || early[0].Detail.Places[0].Line != 5 || len(s.verdicts) > 0 {
		t.Errorf("got %+v, after %d verdicts", early, len(s.verdicts))
	}
}
