package course

import (
	"encoding/json"

	"example.com/etude/grader/text"
)

// DrawnPath returns where an exercise may keep inputs that were drawn ahead. The
// built-in course has them in a release, whose user may lack the generators' Go.
func (e *Exercise) DrawnPath() string { return e.Dir() + "/hidden/drawn.json" }

// Drawn returns those inputs, each under a key that stands for the generator and
// its seed. What is not among them is generated.
func (e *Exercise) Drawn() map[string][]byte { return e.drawn() }

func (e *Exercise) readDrawn() (drawn map[string][]byte) {
	stored, err := text.Read(e.Course.FS, e.DrawnPath(), MaxData)
	if err != nil || json.Unmarshal([]byte(stored), &drawn) != nil {
		return nil
	}
	return drawn
}
