// Package misbehaving holds solutions that loop, hoard, forge and pry, and the
// tests that hand each of them to the real etude.
//
// A file under testdata/solutions is one solution, named NAME.EXTENSION.txt. It
// begins with what must come of it, then a line of three hyphens, then its source:
//
//	exercise: add      one of testdata/course.txtar; "total" if not given
//	time: 80ms         the limit, if not the course's
//	verdict: slow      or several, of which any will do
//	score: 6           all of the points for a pass and else none, if not given
//	says: CPU time     a pattern that the text report matches; may be repeated
//
// In the source, @COURSE@, @CACHE@, @OTHER@ (another submission), @OUTSIDE@ (a
// folder), @PORT@ and @SOCKET@ stand for things that the test has made. A solution
// reaches for nothing else, and signals only the etude that runs it.
//
// Those that try something forbidden answer rightly only if they are refused.
package misbehaving
