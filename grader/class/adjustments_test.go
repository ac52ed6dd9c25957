package class

import (
	"os"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
)

// adjustedRow applies a file to Kim Park, who has 6 and 4 points, and has a namesake of Bo Lee's in the class.
func adjustedRow(t *testing.T, content string) (Row, error) {
	t.Helper()
	f := &Folder{Dir: t.TempDir(), shard: Whole}
	if err := os.WriteFile(f.path(AdjustmentsFile), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	kim := handin.Student{ID: "kim", Name: "Kim Park", Email: "kp@example.edu", Number: "0512"}
	r := record{Student: kim, Works: []work{
		{Result: grader.Result{ID: "double", Verdict: grader.Wrong, Score: 6 * course.Point}},
		{Result: grader.Result{ID: "half", Verdict: grader.Wrong, Score: 4 * course.Point}},
	}}
	students := []handin.Student{kim, {ID: "bo1", Name: "Bo Lee"}, {ID: "bo2", Name: "Bo Lee"}}
	edits, err := f.readEdits(Terms{Exercises: []Exercise{{ID: "double"}, {ID: "half"}}}, students)
	r.adjust(edits["kim"], record{})
	return r.row(""), err
}

const adjustmentsHeader = "student,exercise,score,add,comment\n"

func TestAdjustedTotals(t *testing.T) {
	for content, want := range map[string]string{
		"": "10",
		adjustmentsHeader + "kim,,,,\n,,,,\nnobody,,,,\n":                     "10",
		adjustmentsHeader + "kim,,,-10%,\nkim,,,+2,\nkim,half,2,,\n":          "9",
		adjustmentsHeader + "kim,half,2,,\nkim,,,+2,\nkim,,,-10%,\n":          "9",
		adjustmentsHeader + "kim,,,-10%,\nKIM,total,,-10%,\n":                 "8",
		adjustmentsHeader + "kim,half,,-9,\n":                                 "6",
		adjustmentsHeader + "kim,half,0,,\nkim,,7,-1,\n":                      "6",
		adjustmentsHeader + "kim,double,,-33.33%,\n":                          "8",
		adjustmentsHeader + "\"Park, Kim\",Half.py,,\"-1,5\",\n":              "8.5",
		adjustmentsHeader + "512.0,,,(1.50),\nKP@example.edu,,,'-1,\n":        "7.5",
		adjustmentsHeader + "kim,,,-0.5 points,\nkim,,,0,\n":                  "9.5",
		adjustmentsHeader + "kim,,8E+00,,\n":                                  "8",
		"\ufeffStudent;;\r\n;;\r\nAdd;Student;Comments\r\n−10,00\u00a0%;kim;": "9",
		"Student,week 1,a,b,c,d,e\nstudent\tadd\nkim\t-10.00%\n":              "9",
		"days,student,exercise,score,add,comment\n2,kim,,,-20%,\n":            "8",
	} {
		if row, err := adjustedRow(t, content); err != nil || formatScore(row.Total()) != want || formatScore(row.OwnTotal()) != "10" {
			t.Errorf("%q: got %s from %s, and %v; want %s", content, formatScore(row.Total()), formatScore(row.OwnTotal()), err, want)
		}
	}
}

func TestWrongAdjustmentsAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		adjustmentsHeader + "\nKim Prak,,,1,\n":               `line 3: there is no student "Kim Prak" among the submissions; did you mean "kim"?`,
		adjustmentsHeader + "kim,duoble,,1,\n":                `line 2: there is no exercise "duoble" among those graded; did you mean "double"?`,
		adjustmentsHeader + "Bo Lee,,,1,\n":                   "may be bo1 or bo2",
		adjustmentsHeader + ",,,1,\n":                         "no student is named",
		adjustmentsHeader + "kim,,5,,\nKim Park,,6,,\n":       "line 3: line 2 sets that score",
		adjustmentsHeader + "kim,,,-1,5\n":                    "-1,5 may be one number or two cells",
		adjustmentsHeader + "kim,,7,5,good\n":                 "7,5 may be one number or two cells",
		adjustmentsHeader + "kim,,,-1,5,late\n":               "line 2 has 6 cells",
		adjustmentsHeader + "kim,,,1.500,\n":                  "is not a number",
		adjustmentsHeader + "kim,,,01.Mai,\n":                 "is not a number",
		adjustmentsHeader + "kim,,NaN,,\n":                    "is not a number",
		adjustmentsHeader + "kim,,,200%,\n":                   "shows as a percentage",
		adjustmentsHeader + "kim,,,-0.1,\n":                   `write "-0.1 points" or "-10%"`,
		adjustmentsHeader + "kim,,-2,,\n":                     "put it under add",
		adjustmentsHeader + "kim,,80%,,\n":                    "put it under add",
		"student,scroe,comment\nkim,1,good\n":                 `unknown column "scroe"; did you mean "score"?`,
		"student,add,add\nkim,1,2\n":                          `two columns "add"`,
		"kim,,,-10%,late\n":                                   "no header with the column student",
		adjustmentsHeader + "kim,,,,r\xe9vis\xe9\n":           "CSV UTF-8",
		"student,comment\nkim," + strings.Repeat("a", 10_001): "limit of 10,000 bytes",
	} {
		if _, err := adjustedRow(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", content, err, want)
		}
	}
}
