package gradebook

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/handin"
)

func sample(t testing.TB, name string) string {
	return string(gradertest.Must(os.ReadFile(filepath.Join("testdata", name)))(t))
}

func open(t testing.TB, content, column, points string) (*Sheet, error) {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	sheet, err := Open(path)
	if err == nil {
		sheet, err = sheet.Choose(column, "")
	}
	if err != nil {
		return nil, err
	}
	return sheet, sheet.Expect(10*course.Point, points)
}

// filledIn gives the students the scores 5, 6 and so on. It returns the
// students' cells of the column, and the account.
func filledIn(sheet *Sheet, students ...handin.Student) (column, account string) {
	var grades []Grade
	for i, student := range students {
		grades = append(grades, Grade{Student: student, Score: course.Points(5+i) * course.Point, Max: 10 * course.Point})
	}
	account = fmt.Sprint(sheet.Fill(grades))
	var cells []string
	for _, r := range sheet.Rows {
		if sheet.layout().isStudent(r) {
			cells = append(cells, r.Cells[sheet.column])
		}
	}
	return strings.Join(cells, "|"), account
}

func from(platform, name, number string) handin.Student {
	return handin.Student{ID: name + "_" + number, Platform: platform, Name: name, Number: number}
}

func folder(name string) handin.Student { return handin.Student{ID: name} }

const german = `ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung
Teilnehmer/in4412,Kim Park,kpark@example.edu,Abgegeben,,"100,00"
`

const germanTeams = `ID,Vollständiger Name,Status,Gruppe,Bewerter/in,Bewertung,Bestwertung
Teilnehmer/in1,Kim Park,Abgegeben,Team A-1,,,"10,00"
Teilnehmer/in2,Bo Lee-Roy,Abgegeben,Team A-1,,,"10,00"
Teilnehmer/in3,Al Roy,Abgegeben,Team B,,,"10,00"
`

func TestScaledPoints(t *testing.T) {
	for _, c := range []struct {
		score, most course.Points
		outOf, want string
	}{{999, 1000, "2", "1.99"}, {1000, 1000, "2", "2.00"}, {2, 3, "10", "6.67"}, {7, 7, "0.29", "0.29"}, {7, 7, "2.0050", "2.00"}, {0, 7, "0.001", "0.00"}} {
		if got := (&Sheet{scaleTo: c.outOf}).written(Grade{Score: c.score, Max: c.most}); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestMatching(t *testing.T) {
	type students = []handin.Student
	canvas, worksheet, moodle := sample(t, "canvas.csv"), sample(t, "worksheet.csv"), sample(t, "moodle.csv")
	scope := func(email, sid string) handin.Student {
		return handin.Student{ID: email, Platform: handin.Gradescope, Name: "Bo Lee", Email: email, Number: sid}
	}
	for name, c := range map[string]struct {
		sheet, column, points string
		students              students
		want, account         string
	}{
		"canvas by id":          {canvas, "coins", "", students{from("canvas", "parkkim", "5121"), from("canvas", "leebo", "9")}, "|5|EX||", "not in the sheet [leebo_9]"},
		"replaced":              {canvas, "Coins (7731)", "", students{from("canvas", "parkkim", "5121")}, "|5|EX||", "Park, Kim: 3.00 → 5"},
		"excused":               {canvas, "Coins", "", students{folder("anunez")}, "|3.00|EX||", "excused or not assigned [Núñez, Ana]"},
		"folders":               {canvas, "Coins", "", students{folder("KPark"), folder("20418"), folder("bo-lee")}, "5|6|EX|7|", "no hand-in [Student, Test]"},
		"excused, no hand-in":   {canvas, "Coins", "", students{folder("KPark")}, "5|3.00|EX||", "excused or not assigned [Núñez, Ana]"},
		"namesakes":             {canvas, "Coins", "", students{folder("Kim Park")}, "|3.00|EX||", "line 4: may be Kim Park"},
		"two for one row":       {canvas, "Coins", "", students{folder("blee"), folder("Lee, Bo")}, "|3.00|EX||", "may be blee or Lee, Bo"},
		"gradescope":            {canvas, "Coins", "", students{scope("kpark@example.edu", ""), scope("x@example.edu", "20418"), scope("y@example.edu", "5123")}, "5|6|EX||", "[y@example.edu]"},
		"old Mac line ends":     {strings.ReplaceAll(moodle, "\n", "\r"), "Coins", "", students{folder("kpark2")}, "-|5|4.00", ""},
		"columns moved":         {"HW (1),ID,Student\n20,,Points Possible\n,7,Bo\n", "HW", "scaled", students{folder("7")}, "10.00", ""},
		"scaled":                {canvas, "Mazes", "scaled", students{folder("kpark")}, "10.00||||", ""},
		"raw":                   {canvas, "Mazes", "raw", students{folder("kpark")}, "5||||", ""},
		"worksheet":             {worksheet, "", "", students{from("moodle", "Ana Nu\u0301n\u0303ez", "4413"), from("moodle", "Bo Lee", "4414")}, "|5|", "locked [Bo Lee (Participant 4414)]"},
		"blind marking":         {worksheet, "Grade", "", students{from("moodle", "Participant", "4412")}, "5|2.00|", ""},
		"a team":                {worksheet, "Grade", "", students{from("moodle", "Red", "4414")}, "5|5|", ""},
		"a German team":         {germanTeams, "Bewertung", "", students{from("moodle", "Team A-1", "3")}, "5|5|", ""},
		"team members":          {germanTeams, "Bewertung", "", students{from("moodle", "Team A-1-Kim Park", "1"), from("moodle", "Team A-1-Bo Lee-Roy", "2")}, "5|6|", ""},
		"one for the team":      {worksheet, "", "", students{from("moodle", "Red-Kim Park", "4412")}, "5|5|", ""},
		"moved to another team": {worksheet, "", "", students{from("moodle", "Blue-Kim Park", "4412")}, "5|2.00|", "no hand-in [Ana Núñez (Participant 4413) Bo"},
		"other assignment":      {worksheet, "Grade", "", students{from("moodle", "Kim Park", "4413")}, "|2.00|", "not in the sheet"},
		"in German":             {german, "Bewertung", "scaled", students{from("moodle", "Kim Park", "4412")}, "50,00", ""},
		"moodle export":         {moodle, "Assignment: Coins (Real)", "", students{from("moodle", "Ana Núñez", "1"), from("moodle", "Kim Park", "2")}, "-|-|5", "more than one match"},
		"moodle numbers":        {moodle, "Coins", "", students{folder("20417"), folder("kpark2")}, "5|6|4.00", ""},
	} {
		t.Run(name, func(t *testing.T) {
			column, account := filledIn(gradertest.Must(open(t, c.sheet, c.column, c.points))(t), c.students...)
			if column != c.want || !strings.Contains(account, c.account) {
				t.Errorf("got %s with %s\nwant %s with %s", column, account, c.want, c.account)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	canvas := sample(t, "canvas.csv")
	for want, c := range map[string][3]string{
		`line 3: "Mazes (7732)" is out of 20.00, and the exercises are worth 10`: {canvas, "Mazes"},
		`is out of 100,00`:               {german, "Bewertung"},
		`choose from "Coins (7731)", "M`: {canvas, "Coin"},
		"--column must say":              {canvas, ""},
		"is not for grades":              {canvas, "ID"},
		"worked out by the platform":     {canvas, "Current Score"},
		`could be "Coins (7731)" or "Co`: {strings.Replace(canvas, "Mazes", "Coins", 1), "Coins"},
		"line 7 has 9 cells":             {strings.Replace(canvas, `"Lee, Bo",5123,20420,blee,B,,,`, "Lee, Bo,5123,20420,blee,B,,,1", 1), "Coins"},
		"line 7":                         {strings.Replace(canvas, `"Lee, Bo"`, `"Lee, Bo`, 1), "Coins"},
		"CSV UTF-8":                      {strings.Replace(canvas, "ú", "\xfa", 1), "Coins"},
		`the maximum "1,000"`:            {strings.Replace(canvas, "10.00", `"1,000"`, 1), "Coins", "scaled"},
		"does not hold points":           {sample(t, "moodle.csv"), "Assignment: Coins (Percentage)"},
		"cannot be scaled":               {sample(t, "moodle.csv"), "Coins", "scaled"},
		"no header row":                  {"", "Coins"},
	} {
		if _, err := open(t, c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// However the sheet was saved, one cell changes and no other.
func TestOnlyTheGradeChanges(t *testing.T) {
	table := gradertest.Must(csv.NewReader(strings.NewReader(sample(t, "canvas.csv"))).ReadAll())(t)
	rapid.Check(t, func(r *rapid.T) {
		table[3][4] = rapid.StringMatching(`[a-z =,;"\n\t|é]{0,12}`).Draw(r, "section")
		var saved, written strings.Builder
		writer := csv.NewWriter(&saved)
		writer.Comma, writer.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(r, "separator"), rapid.Bool().Draw(r, "crlf")
		saved.WriteString(rapid.SampledFrom([]string{"", "\ufeff", "sep=;\n", "Grades, spring term\n\n"}).Draw(r, "top"))
		empty := rapid.IntRange(0, len(table)).Draw(r, "empty row")
		_ = writer.WriteAll(slices.Insert(slices.Clone(table), empty, make([]string, len(table[0]))))
		sheet := gradertest.Must(open(t, saved.String(), "Coins", ""))(t)
		filledIn(sheet, folder("blee"))
		if err := sheet.Write(&written); err != nil {
			r.Fatal(err)
		}
		reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(written.String(), "\ufeff")))
		reader.Comma = writer.Comma
		got, err := reader.ReadAll()
		if err != nil || got[6][5] != "5" {
			r.Fatal(err, got)
		}
		if got[6][5] = ""; !slices.EqualFunc(got, table, slices.Equal) {
			r.Fatalf("got %q", got)
		}
	})
}
