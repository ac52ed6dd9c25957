package course

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// PracticeFile is the name of the file in which a pack stores a Practice.
const PracticeFile = "practice.json"

// Counting is the way in which this etude counts steps. Before 1, most library work was free.
const Counting = 1

const maxPractice = 256 << 20

// Practice stands in a pack for the references and the hidden tests of one
// exercise.
type Practice struct {
	Format    int               `json:"format"`
	Counting  int               `json:"counting"` // the way in which its steps were counted
	Groups    []Group           `json:"groups"`
	Languages map[string]Stored `json:"languages"`

	digest []byte
}

// Stored is the practice material for one language.
type Stored struct {
	Cases []Case `json:"cases"` // the examples, then each group's
	Samples
	// Small are further samples, among which a counterexample is looked for.
	Small []Case `json:"small,omitempty"`
	// StubUnbuilt says that the stub does not build, and so tells nothing of the machine.
	StubUnbuilt bool `json:"stub_unbuilt,omitempty"`
}

// Samples are inputs that a student may see, drawn apart from the hidden ones.
// Advice is worked out on them.
type Samples struct {
	Inputs   []Case    `json:"samples"` // the examples, then generated ones by rising size
	Mistakes []Mistake `json:"mistakes"`
}

// A Mistake is how a known attempt goes wrong on the samples.
type Mistake struct {
	Advice string `json:"advice"`
	// Answers holds a fingerprint of what the attempt did, by the index of
	// each sample that it was tried on. It is empty where the attempt is right.
	Answers map[int]string `json:"answers"`
}

func (e *Exercise) loadPractice() error {
	path := e.Dir() + "/" + PracticeFile
	stored, err := text.Read(e.Course.FS, path, maxPractice)
	if err == nil {
		sum := sha256.Sum256([]byte(stored))
		e.Practice = &Practice{digest: sum[:]}
		err = json.Unmarshal([]byte(stored), e.Practice)
	}
	if err == nil {
		err = e.checkPractice()
	}
	if err != nil {
		return fmt.Errorf("%s: %w; get the pack again from your instructor", path, err)
	}
	e.Groups = e.Practice.Groups
	if e.Practice.Counting < Counting {
		e.Practice.loosen()
	}
	return nil
}

func (e *Exercise) checkPractice() error {
	if e.Practice.Format != Format {
		return fmt.Errorf("this etude reads format %d, not %d", Format, e.Practice.Format)
	}
	for _, language := range e.Languages {
		stored, ok := e.Practice.Languages[language]
		if !ok {
			return fmt.Errorf("nothing is stored for %s", language)
		}
		for _, c := range slices.Concat(stored.Cases, stored.Inputs, stored.Small) {
			if slices.ContainsFunc(c.Calls, e.misfits) {
				return fmt.Errorf("the case %q does not fit the signature", c.Name)
			}
		}
	}
	return nil
}

func (e *Exercise) misfits(call Call) bool {
	if call.Function < 0 || call.Function >= len(e.Declared.Functions) || call.Want == nil {
		return true
	}
	e = e.Of(call)
	for i, arg := range call.Want.Args {
		if i >= len(e.Signature.Params) {
			return true
		} else if _, err := value.Decode(arg, e.Signature.Params[i].Type); err != nil {
			return true
		}
	}
	_, err := value.Decode(call.Input, e.Signature.Input())
	return err != nil || !call.Want.Failed && e.Decode(call.Want.Value) == nil
}

// loosen makes room, in limits that follow from an earlier count, for the work that it left out.
func (p *Practice) loosen() {
	const factor = 10
	for _, stored := range p.Languages {
		for i := range stored.Cases {
			stored.Cases[i].StepLimit *= factor
		}
	}
}
