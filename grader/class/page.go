package class

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

var (
	//go:embed page/body.html
	pageBody string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/*.js
	pageScripts embed.FS
)

// pageScript joins the scripts, each of which uses those before it as it loads.
func pageScript() (script []byte) {
	for _, name := range []string{"base", "filters", "overview", "table", "student", "view"} {
		part, _ := pageScripts.ReadFile("page/" + name + ".js") // it is embedded
		script = append(script, part...)
	}
	return script
}

// maxShownSource keeps one huge file from weighing the page down.
const maxShownSource = 64 << 10

// A pageRow is a student in the table.
type pageRow struct {
	Row
	Total    *course.Points   `json:"total"`
	OwnTotal *course.Points   `json:"own_total"`
	Verdicts []grader.Verdict `json:"verdicts"`
}

// A pageWork is what the page shows when a student is opened.
type pageWork struct {
	Code     []listing `json:"code"`
	Rivals   []listing `json:"rivals,omitempty"`
	Feedback string    `json:"feedback"`
	// Cases has, in the order of the exercise's tally, each case's verdict.
	Cases []int `json:"cases"`
}

// A listing is a file, or one cell of a notebook.
type listing struct {
	File   string `json:"file"`
	Source string `json:"source"`
	Lines  []int  `json:"lines,omitempty"` // of faults and crashes
}

// pageVerdicts are numbered, as the page holds one for every case of every student.
var pageVerdicts = []grader.Verdict{"", grader.Pass, grader.Wrong, grader.Slow, grader.Crash, grader.Memory, grader.Output, grader.Build, grader.Todo, grader.Skipped}

// writePage writes one file that needs no other. Students' text reaches it only
// as JSON, in which encoding/json leaves no "<", and the script never parses it
// as markup. Each student has a block of their own, which is read on demand.
func (f *Folder) writePage(w io.Writer, run *Run) error {
	allow := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	// A checkout may have given the files CRLF, which a browser drops before it hashes.
	style, script := text.Decode([]byte(pageStyle)), text.Decode(pageScript())
	fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; script-src %s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s: grades</title>
<style>%s</style>
%s`, allow(style), allow(script), html.EscapeString(run.Course), style, pageBody)
	block := func(id string, data any) error {
		fmt.Fprintf(w, `<script type="application/json" id="%s">`, id)
		defer fmt.Fprintln(w, "</script>")
		return json.NewEncoder(w).Encode(data)
	}
	tallies, rows := make([]tally, len(run.Exercises)), make([]pageRow, len(run.Rows))
	for i, row := range run.Rows {
		r, err := f.record(run, row)
		if err != nil {
			return err
		}
		row.Failures = nil
		rows[i] = pageRow{Row: row, Total: row.Total(), OwnTotal: row.OwnTotal()}
		works := make([]pageWork, len(r.Works))
		for j, work := range r.Works {
			rows[i].Verdicts, works[j] = append(rows[i].Verdicts, work.Result.Verdict), work.forPage()
			works[j].Cases = tallies[j].add(i, r, work)
		}
		if err := block(fmt.Sprint("student-", i), works); err != nil {
			return err
		}
	}
	for i := range tallies {
		tallies[i].Alike = tallies[i].shapes.rare()
	}
	if err := block("data", map[string]any{"terms": run.Terms, "shard": run.Shard, "rows": rows, "tallies": tallies, "verdicts": pageVerdicts}); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<script>%s</script>\n</html>\n", script)
	return err
}

func (w work) forPage() pageWork {
	shown := pageWork{Code: []listing{}}
	if w.Result.Verdict != grader.Pass {
		shown.Feedback = report.Painter{}.Body(w.Result)
	}
	var places []grader.Place
	for _, fault := range w.Result.Faults {
		places = append(places, fault.Place)
	}
	if failure := w.Result.FirstFailure(); failure != nil && failure.Detail != nil && len(failure.Detail.Places) > 0 {
		places = append(places, failure.Detail.Places[0])
	}
	for _, m := range w.Result.Mistakes { // which know where a hidden case crashed
		if m.Example != nil {
			places = append(places, m.Example.Places...)
		}
	}
	for _, file := range w.files() {
		own := lists.Filter(places, func(at grader.Place) bool { return cmp.Or(at.File, w.Result.File) == file.File })
		shown.Code = append(shown.Code, file.listings(own)...)
	}
	for _, file := range w.Rivals {
		file.File += " (not graded)"
		shown.Rivals = append(shown.Rivals, file.listings(nil)...)
	}
	return shown
}

// listings lays a file out, with some of its places marked.
func (file source) listings(places []grader.Place) (parts []listing) {
	for cell, code := range (course.File{Text: text.Clip(file.Text, maxShownSource), Cells: file.Cells}).Sections() {
		part := listing{File: file.File, Source: code}
		if cell > 0 {
			part.File += fmt.Sprint(", cell ", cell)
		}
		for _, at := range places {
			if at.Cell == cell && !slices.Contains(part.Lines, at.Line) {
				part.Lines = append(part.Lines, at.Line)
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// rivalsOf returns the files that could have been meant, and were not graded.
func rivalsOf(s handin.Solution) (rivals []source) {
	for _, file := range s.Rivals {
		rivals = append(rivals, source{File: text.Line(file.Path), Text: text.Safe(text.Clip(file.Text, maxShownSource)), Cells: file.Cells})
	}
	return rivals
}
