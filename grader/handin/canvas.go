package handin

import (
	"cmp"

	"example.com/etude/grader/text"
)

// Canvas names a file NAME[_LATE]_USER_ATTACHMENT_FILE, and typed text or a link
// NAME[_LATE]_USER_text.html. NAME is a person's or a group's.
var (
	canvasName    = text.Pattern(`(?s)^(.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|(text\.html|link\.html))$`)
	anonymousName = text.Pattern(`(?s)^(LATE_|late_)?anon_([[:alnum:]]+)_(?:\d+_(.+)|(text\.html|link\.html))$`)
	numberFirst   = text.Pattern(`(?s)^(?:(\d+)_(.+)|(text\.html|link\.html))$`)
)

// A canvasFile is one way to read the name of a file from Canvas.
type canvasFile struct {
	name, user, attachment, file string
	late                         bool
}

// parseCanvas returns the ways to read a name. There are two where three numbers
// stand in a row: a group's name may end in one, and a file's may start with one.
func parseCanvas(name string) []canvasFile {
	m := canvasName().FindStringSubmatch(name)
	if m == nil {
		return nil
	}
	f := canvasFile{name: m[1], user: m[3], attachment: m[4], file: m[5] + m[6], late: m[2] != ""}
	m = numberFirst().FindStringSubmatch(m[5])
	if m == nil || f.late {
		return []canvasFile{f}
	}
	group := canvasFile{name: f.name + "_" + f.user, user: f.attachment, attachment: m[1], file: m[2] + m[3]}
	if group.attachment == "" {
		return []canvasFile{group}
	}
	return []canvasFile{f, group}
}

// likelier chooses between the two readings. The attachments of one download
// have ids of about one length. Where the others tell nothing, a group's number
// is short, and a site has more files than users.
func likelier(person, group canvasFile, attachmentLengths map[int]bool) canvasFile {
	isGroup := attachmentLengths[len(group.attachment)]
	if isGroup == attachmentLengths[len(person.attachment)] {
		isGroup = len(person.user) <= 3 && cmp.Or(len(group.attachment)-len(group.user), cmp.Compare(group.attachment, group.user)) > 0
	}
	if isGroup {
		return group
	}
	return person
}

// fromCanvas returns the claims to the items of a Canvas download, by index. It
// returns nil for names such as kim_2026_03_hw.zip, in which one number goes with
// several people.
func fromCanvas(items []item) map[int]claim {
	readings, attachmentLengths := make([][]canvasFile, len(items)), map[int]bool{}
	for n, i := range items {
		if readings[n] = parseCanvas(i.name); len(readings[n]) == 1 {
			attachmentLengths[len(readings[n][0].attachment)] = true
		}
	}
	claims, names, hasFile := map[int]claim{}, map[string]string{}, false
	for n, i := range items {
		if m := anonymousName().FindStringSubmatch(i.name); m != nil {
			i.name = m[3] + m[4]
			claims[n] = claim{Student{ID: "anon_" + m[2], Platform: Canvas, Late: m[1] != ""}, i}
		} else if len(readings[n]) > 0 {
			f := likelier(readings[n][0], readings[n][len(readings[n])-1], attachmentLengths)
			if name, seen := names[f.user]; seen && name != f.name {
				return nil
			}
			names[f.user], i.name = f.name, f.file
			claims[n] = claim{Student{ID: f.name + "_" + f.user, Name: f.name, Platform: Canvas, Number: f.user, Late: f.late}, i}
		} else {
			continue
		}
		hasFile = hasFile || !i.mode.IsDir()
	}
	if !hasFile {
		return nil
	}
	return claims
}
