package run

import (
	"context"

	"example.com/etude/grader/sandbox"
)

// CallAll makes calls in the running process, up to the first that is not answered,
// without waiting for it in between: that wait is most of what a small call costs.
//
// All the calls together are held to the time and the output of the strictest. If they
// keep to that, so does each, and the outcomes are those that Call would give, except that the
// last has all that was printed and all the time. Otherwise there are none, and the process is gone.
func (s *Session) CallAll(ctx context.Context, calls []Call) (outcomes []Outcome, err error) {
	limits := calls[0].limits()
	var requests []byte
	for _, call := range calls {
		limits.Time, limits.Sleep, limits.Output = min(limits.Time, call.Time), min(limits.Sleep, call.Sleep), min(limits.Output, call.Output)
		requests = append(requests, call.request()...)
	}
	// Beside the reading, or both pipes could fill. Closing the cell ends it.
	go func(cell *sandbox.Cell) { _, _ = cell.Requests.Write(requests) }(s.cell)
	var r replyList
	ran, err := s.cell.Supervise(ctx, limits, func() bool {
		for _, call := range calls {
			if r = readReplies(s.replies, call, false); len(outcomes) == len(calls)-1 || r.tag != replyAnswer && r.tag != replyError {
				break
			}
			outcome := s.interpret(call, r.reply, sandbox.RunStats{}, "")
			if !outcome.Answered() {
				break
			}
			r.addAnswer(outcome)
			outcome.Steps, outcome.Answers = r.steps, r.answers
			outcomes = append(outcomes, outcome)
		}
		return r.garbled || r.tag != 0
	})
	if err != nil || ran.Stop != sandbox.NotStopped || ran.Shortage != nil {
		s.Close()
		return nil, err
	}
	last, err := s.conclude(calls[len(outcomes)], r, ran)
	last, err = s.finish(ctx, last, err)
	return append(outcomes, last), err
}
