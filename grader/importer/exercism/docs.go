package exercism

import (
	"iter"
	"strings"

	"example.com/etude/grader/text"
)

var (
	fence      = text.Pattern("^\\s*(`{3,}|~{3,})\\s*([^`]*)$")
	heading    = text.Pattern(`^(#{1,6}) +(.*)`)
	taskTitle  = text.Pattern(`^## +(\d+\. .*)`)
	definition = text.Pattern(`(?m)^\[([^\]]+)\]:[ \t]*(\S+).*\n?`)
	// Only Exercism's site makes sense of these: a concept or an exercise by its slug, and a path from its top.
	widget    = text.Pattern(`\[(concept|exercise):([\w-]+)/([\w-]+)\]\([^)]*\)`)
	sitePath  = text.Pattern(`(?m)(\]\(|^\[[^\]]+\]: *)(/(?:tracks|docs)/)`)
	reference = text.Pattern("`[^`]*`|\\[((?:[^\\[\\]`]|`[^`]*`)+)\\](?:\\[([^\\]]*)\\]|(\\())?")
)

// leaveSite rewrites what is meant for Exercism's site, for any reader of Markdown.
func leaveSite(markdown string) string {
	var out []string
	for line, inBlock := range lines(quoteNotes(markdown)) {
		if !inBlock {
			line = sitePath().ReplaceAllString(widget().ReplaceAllString(line, "[$3](/tracks/$2/${1}s/$3)"), "${1}https://exercism.org$2")
		}
		if inBlock || strings.TrimSpace(line) != "<br>" {
			out = append(out, line)
		}
	}
	return strings.Join(out, "\n")
}

// lines yields each line of Markdown, and whether it is part of a fenced block.
func lines(markdown string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		open := ""
		for line := range strings.SplitSeq(markdown, "\n") {
			mark, inBlock := fence().FindStringSubmatch(line), open != ""
			if mark != nil && open == "" {
				open, inBlock = mark[1], true
			} else if mark != nil && mark[2] == "" && strings.HasPrefix(mark[1], open) {
				open = ""
			}
			if !yield(line, inBlock) {
				return
			}
		}
	}
}

// section joins documents under one heading, which takes the place of their titles.
func section(title string, documents ...string) string {
	var out strings.Builder
	for _, document := range documents {
		if document = strings.TrimSpace(document); strings.HasPrefix(document, "# ") {
			_, document, _ = strings.Cut(document, "\n")
		}
		if document = strings.TrimSpace(document); document == "" {
			continue
		}
		for line, inBlock := range lines(document) {
			if level := heading().FindStringSubmatch(line); !inBlock && level != nil && len(level[1]) < 6 {
				line = "#" + line
			}
			out.WriteString(line + "\n")
		}
		out.WriteString("\n")
	}
	if out.Len() == 0 {
		return ""
	}
	return "## " + title + "\n\n" + out.String()
}

// quoteNotes turns Exercism's own blocks, such as exercism/note, into quotations. Other
// readers of Markdown would show them as code.
func quoteNotes(markdown string) string {
	var out []string
	open, all := "", strings.Split(markdown, "\n")
	for i, line := range all {
		mark := fence().FindStringSubmatch(line)
		switch {
		case open == "" && mark != nil && len(mark[2]) > len("exercism/") && strings.HasPrefix(mark[2], "exercism/"):
			sort := strings.TrimPrefix(mark[2], "exercism/")
			open, out = mark[1], append(out, "> **"+strings.ToUpper(sort[:1])+strings.TrimSpace(sort[1:])+"**", ">")
		case open == "":
			out = append(out, line)
		case mark != nil && mark[2] == "" && strings.HasPrefix(mark[1], open):
			if open = ""; i+1 < len(all) && all[i+1] != "" { // or the quotation would go on
				out = append(out, "")
			}
		default:
			out = append(out, strings.TrimRight("> "+line, " "))
		}
	}
	return strings.Join(out, "\n")
}

// taskTitles returns the numbered headings of the instructions.
func taskTitles(instructions string) (titles []string) {
	for line, inBlock := range lines(instructions) {
		if title := taskTitle().FindStringSubmatch(line); title != nil && !inBlock {
			titles = append(titles, strings.TrimSpace(strings.ReplaceAll(title[1], "`", "")))
		}
	}
	return titles
}

// splitHints makes a hint of each section. It writes out their links, as a hint stands alone.
func splitHints(markdown string) (hints []string) {
	targets := map[string]string{}
	for _, link := range definition().FindAllStringSubmatch(markdown, -1) {
		targets[strings.ToLower(link[1])] = link[2]
	}
	title, body := "", ""
	finish := func() {
		if body = strings.TrimSpace(body); body != "" {
			hints = append(hints, strings.TrimSpace(title+"\n\n"+body))
		}
	}
	for line, inBlock := range lines(definition().ReplaceAllString(markdown, "")) {
		level := heading().FindStringSubmatch(line)
		switch {
		case inBlock:
			body += line + "\n"
		case level != nil && len(level[1]) <= 2:
			finish()
			if title, body = level[2], ""; len(level[1]) == 1 {
				title = ""
			}
		default:
			body += inlineLinks(line, targets) + "\n"
		}
	}
	finish()
	return hints
}

func inlineLinks(line string, targets map[string]string) string {
	return reference().ReplaceAllStringFunc(line, func(written string) string {
		parts := reference().FindStringSubmatch(written)
		label := parts[2]
		if label == "" {
			label = parts[1]
		}
		if target := targets[strings.ToLower(label)]; target != "" && parts[3] == "" {
			return "[" + parts[1] + "](" + target + ")"
		}
		return written
	})
}
