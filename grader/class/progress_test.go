package class

import (
	"strings"
	"testing"
	"time"
)

func TestTimeLeftIgnoresStoredResults(t *testing.T) {
	var log strings.Builder
	meter, now := Meter{Out: &log}, time.Now()
	for done := 1; done <= 100; done++ {
		ran := done > 80
		if ran {
			now = now.Add(time.Second)
		}
		meter.step(done, 100, ran, now)
	}
	const want = "86 of 100 students, about 14s left\n91 of 100 students, about 9s left\n96 of 100 students, about 4s left\n"
	if log.String() != want {
		t.Errorf("got:\n%swant:\n%s", &log, want)
	}
}
