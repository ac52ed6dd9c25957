package class

import (
	"strings"
	"testing"

	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/handin"
)

func TestStudentsAreMatchedAcrossDownloads(t *testing.T) {
	on := func(platform string) func(name, number string) handin.Student {
		return func(name, number string) handin.Student {
			return handin.Student{ID: name + "_" + number, Name: name, Number: number, Platform: platform}
		}
	}
	moodle, canvas := on(handin.Moodle), on(handin.Canvas)
	gradescope := func(name, email, number string) handin.Student {
		return handin.Student{ID: email, Name: name, Email: email, Number: number, Platform: handin.Gradescope}
	}
	type downloads = [][]handin.Student
	for name, c := range map[string]struct {
		downloads downloads
		lines     [][]int
		want      string // each person's ids, with a ? if uncertain
	}{
		"Moodle's numbers say nothing": {downloads{{moodle("Al", "1"), moodle("Bo", "2")}, {moodle("Al", "2"), moodle("Bo", "3")}}, nil, "Al_1+Al_2 Bo_2+Bo_3"},
		"Moodle's namesakes":           {downloads{{moodle("Al", "1"), moodle("Al", "2")}, {moodle("Al", "1")}}, nil, "Al_1? Al_1? Al_2?"},
		"namesakes in the gradebook":   {downloads{{moodle("Al", "1")}, {moodle("Al", "2")}}, [][]int{{gradebook.Several}, {gradebook.Several}}, "Al_1? Al_2?"},
		"Canvas's namesakes":           {downloads{{canvas("al", "1")}, {canvas("al", "2")}}, nil, "al_1 al_2"},
		"a new name on Canvas":         {downloads{{canvas("al", "1")}, {canvas("bo", "1")}}, nil, "al_1+bo_1"},
		"one student id typed twice":   {downloads{{gradescope("Al", "a@x", "n/a")}, {gradescope("Bo", "b@x", "n/a")}}, nil, "a@x b@x"},
		"three sources":                {downloads{{canvas("parkkim", "1")}, {gradescope("Kim Park", "kp@x", "7")}, {{ID: "KP"}}}, nil, "parkkim_1+kp@x+KP"},
		"joined by the gradebook":      {downloads{{canvas("parkkim", "1")}, {{ID: "kp"}}}, [][]int{{3}, {3}}, "parkkim_1+kp"},
		"parted by the gradebook":      {downloads{{canvas("al", "1")}, {{ID: "al"}}}, [][]int{{3}, {4}}, "al? al_1?"},
		"folders that look alike":      {downloads{{{ID: "07"}, {ID: "7"}}, {{ID: "07"}, {ID: "7"}}}, nil, "07+07 7+7"},
	} {
		var runs []*Run
		for _, students := range c.downloads {
			run := &Run{}
			for _, s := range students {
				run.Rows = append(run.Rows, Row{Student: s})
			}
			runs = append(runs, run)
		}
		var got []string
		for _, p := range findPeople(runs, c.lines) {
			ids := strings.Join(p.keys(func(s handin.Student) []string { return []string{s.ID} }), "+")
			if p.uncertain {
				ids += "?"
			}
			got = append(got, ids)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
