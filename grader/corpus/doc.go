// Package corpus tests that etude grades the built-in course as a teacher would,
// and that its lessons are true.
//
// Its testdata holds a txtar archive of solutions for each exercise. They are
// model-written and model-labelled, from the statements alone: without sight of
// the references or the hidden cases, and before any was run. The folder of a
// solution is its label:
//
//   - right: correct and of the intended complexity, however wasteful by a constant factor
//   - slow: correct, but of a worse complexity
//   - wrong: incorrect for some input that the statement allows
//
// A slow or wrong solution says why in its first line. Never change a label or
// a solution's style to agree with etude.
package corpus
