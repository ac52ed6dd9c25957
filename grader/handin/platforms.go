package handin

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// A claim says whose an item is. The item has the name that the student gave it.
type claim struct {
	Student
	item item
}

// claims returns, for each item, who handed it in.
func (c *Class) claims(items []item) ([][]claim, error) {
	if i := slices.IndexFunc(items, isGradescopeIndex); i >= 0 {
		return fromGradescope(items[i], items)
	}
	// A folder that staff put beside a download is one more student.
	claims := c.byFolder(items)
	canvas := fromCanvas(items)
	for n, i := range items {
		owner, ok := canvas[n]
		if !ok {
			owner, ok = fromMoodle(i)
		}
		if ok {
			claims[n] = []claim{owner}
		}
	}
	return claims, nil
}

func isDownload(items []item) bool {
	return fromCanvas(items) != nil || slices.ContainsFunc(items, func(i item) bool {
		_, ok := fromMoodle(i)
		return ok || isGradescopeIndex(i)
	})
}

var moodleName = text.Pattern(`(?s)^(.*?)(?:_(\d+))?_assignsubmission_(?:file|[a-z]+)_?(.*)$`)

func fromMoodle(i item) (claim, bool) {
	m := moodleName().FindStringSubmatch(i.name)
	if m == nil {
		return claim{}, false
	}
	i.name = m[3]
	return claim{Student{ID: strings.TrimSuffix(m[1]+"_"+m[2], "_"), Name: m[1], Platform: Moodle, Number: m[2]}, i}, true
}

const (
	gradescopeIndex = "submission_metadata.yml"
	maxIndex        = 64 << 20 // bytes, without the results
)

func isGradescopeIndex(i item) bool { return i.name == gradescopeIndex && i.mode.IsRegular() }

// fromGradescope gives each member of a group a claim to its submission.
func fromGradescope(index item, items []item) ([][]claim, error) {
	opened, err := index.open()
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	submitters, err := readSubmitters(opened)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gradescopeIndex, err)
	}
	claims := make([][]claim, len(items))
	for n, i := range items {
		if !i.mode.IsDir() {
			continue
		}
		people := submitters[i.name]
		if len(people) == 0 {
			people = []submitter{{}}
		}
		team := ""
		if len(people) > 1 {
			team = i.name
		}
		for _, p := range people {
			id := cmp.Or(p.Email, p.SID, strings.TrimPrefix(p.Name+"_"+i.name, "_"))
			claims[n] = append(claims[n], claim{Student{ID: id, Name: p.Name, Email: p.Email, Platform: Gradescope, Number: p.SID, Team: team}, i})
		}
	}
	return claims, nil
}

type submitter struct {
	Name  string `yaml:":name"`
	SID   string `yaml:":sid"`
	Email string `yaml:":email"`
}

// readSubmitters parses the index without its other keys. They hold every test's
// output of every attempt, which as a parsed tree would fill gigabytes.
func readSubmitters(r io.Reader) (map[string][]submitter, error) {
	var kept strings.Builder
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, course.MaxData)
	keyDepth, wanted := 0, false
	for lines.Scan() {
		line := strings.TrimPrefix(lines.Text(), "\ufeff")
		content := strings.TrimLeft(line, " ")
		switch depth := len(line) - len(content); {
		case content == "" || depth == 0 && content[0] == '\'': // the end of a quoted text may stand at the margin
		case depth == 0:
			keyDepth, wanted = 0, true
		case keyDepth == 0 || depth == keyDepth && content[0] != '-':
			keyDepth, wanted = depth, strings.HasPrefix(content, ":submitters:")
		}
		// Blank lines in place of the rest keep an error's line number true.
		if wanted {
			kept.WriteString(line)
		}
		if kept.WriteByte('\n'); kept.Len() > maxIndex {
			return nil, fmt.Errorf("larger than the limit of %s", text.Bytes(maxIndex))
		}
	}
	var index map[string]struct {
		Submitters []submitter `yaml:":submitters"`
	}
	if err := cmp.Or(lines.Err(), yaml.Unmarshal([]byte(kept.String()), &index)); err != nil {
		return nil, err
	}
	submitters := map[string][]submitter{}
	for folder, entry := range index {
		submitters[folder] = entry.Submitters
	}
	return submitters, nil
}
