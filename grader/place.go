package grader

import (
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// findPlace looks up a line of the student's own files. The place is zero if there is no such line.
func (s Submission) findPlace(at lang.Place) (place Place) {
	i := slices.IndexFunc(s.sourceFiles(), func(f lang.File) bool { return f.Name == at.File })
	if i < 0 {
		return Place{}
	}
	lines := strings.Split(s.Files[i].Text, "\n")
	if at.Line < 1 || at.Line > len(lines) {
		return Place{}
	}
	place.Source = text.Brief(lines[at.Line-1], value.Width)
	place.Cell, place.Line = s.Files[i].Locate(at.Line)
	if i > 0 {
		place.File = text.Line(s.Files[i].Path)
	}
	if at.Column > 0 && at.Column <= len(place.Source)+1 {
		place.Column = at.Column
	}
	return place
}

// faultPlaces returns those of a fault's places that are in the student's own files.
func (s Submission) faultPlaces(fault lang.Fault) (places []Place) {
	for _, at := range lists.First(fault.Places, text.ExcerptLines) {
		if place := s.findPlace(at); place.Line > 0 {
			places = append(places, place)
		}
	}
	return places
}

// PlaceOf is findPlace for an event of a trace, whose lines are numbered on from one file to the next.
func (s Submission) PlaceOf(line int) Place {
	for _, file := range s.sourceFiles() {
		if place := s.findPlace(lang.Place{File: file.Name, Line: line}); place.Line > 0 {
			return place
		}
		line -= strings.Count(file.Text, "\n") + 1
	}
	return Place{}
}
