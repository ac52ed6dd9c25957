package run

import (
	"bufio"
	"context"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// A Session is a run of calls. Those of a function or of a suite share a process, as calls in
// a real program do, until one of them ends it; the next then starts another.
// A Session is not safe for concurrent use.
type Session struct {
	program *Program
	cell    *sandbox.Cell
	replies *bufio.Reader
	stale   bool // the process must load the source afresh before the next call
	reruns  bool // a program's runs share a process
	ready   bool // the last reply was replyReady
	suite   suiteState
}

// Start returns a session, which the caller must close.
func (p *Program) Start() *Session { return &Session{program: p} }

// StartReruns is Start for a program whose Reset is lang.Rerun, and whose runs are to share a
// process. Once that is Running, a run may fail which a fresh process would finish.
func (p *Program) StartReruns() *Session { return &Session{program: p, reruns: true} }

// Call makes one call in a process of its own.
func (p *Program) Call(ctx context.Context, call Call) (Outcome, error) {
	session := p.Start()
	defer session.Close()
	return session.Call(ctx, call)
}

// Close ends the session's process. A later call starts a fresh one.
func (s *Session) Close() {
	if s.cell != nil {
		s.cell.Close()
		s.cell = nil
	}
}

// Running reports whether the next call goes to the process of the last.
func (s *Session) Running() bool { return s.cell != nil }

// Forget makes the next call of the course's own code go as in a fresh process.
func (s *Session) Forget() {
	if s.stale = s.program.Reset == lang.Reload; s.program.Reset == lang.Restart {
		s.Close()
	}
}

// Call runs the solution on one input. Whatever the solution does is part of
// the outcome; an error is etude's own, or the context's.
func (s *Session) Call(ctx context.Context, call Call) (Outcome, error) {
	if s.program.Err != nil {
		return Outcome{}, s.program.Err
	}
	if faults := s.program.Faults; len(faults) > 0 {
		return Outcome{End: Faulted, Faults: faults, AtStart: true}, nil
	}
	run := s.callFunction
	switch s.program.Source.Mode {
	case lang.RunMain:
		run = s.runMain
	case lang.RunTests:
		run = s.runTest
	}
	outcome, err := run(ctx, call)
	return s.finish(ctx, outcome, err)
}

// finish ends a process that can take no more calls, and blames the machine where it should.
func (s *Session) finish(ctx context.Context, outcome Outcome, err error) (Outcome, error) {
	if err == nil && outcome.End == Faulted && s.program.Review != nil {
		err = s.program.Review(ctx, &outcome.Faults[0])
	}
	if err != nil || !outcome.Answered() && s.program.Source.Mode != lang.RunTests {
		s.Close()
	}
	return outcome, err
}

func (s *Session) callFunction(ctx context.Context, call Call) (Outcome, error) {
	var loaded Outcome
	var err error
	if loading := (Call{Steps: call.StartSteps, Time: call.Time, Sleep: call.Sleep, Output: call.Output}); s.cell == nil {
		loaded, err = s.load(ctx, loading, "")
	} else if s.stale {
		loaded, err = s.exchange(ctx, loading, frame())
	}
	if s.stale = false; err != nil || loaded.End != Returned {
		if loaded.AtStart = true; loaded.End == Failed { // no harness says so
			loaded.End = Exited
		}
		return loaded, err
	}
	outcome, err := s.exchange(ctx, call, call.request())
	outcome.Printed = loaded.Printed + outcome.Printed
	return outcome, err
}

// runMain runs a program on its input.
func (s *Session) runMain(ctx context.Context, call Call) (outcome Outcome, err error) {
	args, err := value.Decode(call.Input, s.program.Source.Signature.Input())
	if err != nil {
		return Outcome{}, err
	}
	text := args.([]any)[0].(string)
	call.Output = max(call.Output, call.Result)
	if s.cell == nil {
		outcome, err = s.load(ctx, call, text)
	} else if err = s.cell.SetInput(text); err == nil {
		outcome, err = s.exchange(ctx, call, frame(value.Encode(call.Steps, value.Number)))
	}
	if err == nil && outcome.End == Returned {
		outcome.Value = value.Encode(s.cell.Output(call.Output), value.Text)
		outcome.Answers = []Answer{{Value: outcome.Value, steps: outcome.Steps, events: len(outcome.Trace)}}
	}
	if !s.reruns || !s.ready {
		s.Close()
	}
	return outcome, err
}

func (s *Session) load(ctx context.Context, call Call, input string) (_ Outcome, err error) {
	p := s.program
	if s.cell, err = p.startCell(input, p.Files); err != nil {
		return Outcome{}, err
	}
	s.replies = bufio.NewReaderSize(s.cell.Replies, 32<<10)
	var request []byte
	if p.Load != nil {
		request = frame(value.Encode(call.Steps, value.Number), p.Load(p.Source))
	}
	return s.exchange(ctx, call, request)
}

// exchange sends a request, if any, and supervises the process until it has
// answered or, where an answer is not enough, ended.
func (s *Session) exchange(ctx context.Context, call Call, request []byte) (Outcome, error) {
	source := s.program.Source
	var r replyList
	ran, err := s.cell.Supervise(ctx, call.limits(), func() bool {
		if request == nil {
			return false
		}
		_, _ = s.cell.Requests.Write(request) // a process that is gone shows in the reply
		r = readReplies(s.replies, call, source.Trace != nil)
		return r.garbled || r.tag != 0 && (source.Mode != lang.RunMain || r.tag != replyAnswer)
	})
	if err != nil {
		return Outcome{}, err
	}
	s.ready = r.tag == replyReady
	if ran.Exited && source.Mode == lang.RunTests {
		defer s.Close()
	}
	return s.conclude(call, r, ran)
}

// conclude makes an outcome of a call's replies, and of how its process fared.
func (s *Session) conclude(call Call, r replyList, ran sandbox.RunStats) (Outcome, error) {
	source := s.program.Source
	take := s.cell.Output
	if source.Mode == lang.RunMain || source.Observed.Printed {
		take = s.cell.Errors
	}
	outcome := s.interpret(call, r.reply, ran, take(call.Output))
	if outcome.Answered() {
		r.addAnswer(outcome)
	}
	if source.Observed.Printed {
		var rest string
		r.answers, rest = shareOutput(r.answers, s.cell.Output(call.Output), outcome.Stop == sandbox.Output)
		outcome.Printed = rest + outcome.Printed
	}
	outcome.Steps, outcome.CPU, outcome.Trace, outcome.Answers, outcome.Recorded = r.steps, ran.CPU, r.trace, r.answers, r.recorded
	outcome.Choices = r.choices
	return s.blameShortage(outcome, ran.Shortage)
}

// blameShortage makes an error of a failure that the machine's shortage may explain.
func (s *Session) blameShortage(outcome Outcome, shortage *sandbox.Shortage) (Outcome, error) {
	if shortage == nil && outcome.End == Faulted && outcome.Cause() == lang.OutOfMemory {
		shortage = s.program.runner.Sandbox.MemoryShortage(s.program.Command.Memory)
	}
	said := outcome.Printed
	if outcome.End == Faulted {
		said += outcome.Faults[0].Text
	}
	switch {
	case !shortage.Explains(said), outcome.End == Huge, outcome.End == Cyclic, outcome.Cause() == lang.Unwritten:
	case outcome.Answered():
		outcome.Shortage = shortage
	default:
		return Outcome{}, shortage
	}
	return outcome, nil
}

func (s *Session) interpret(call Call, r reply, ran sandbox.RunStats, printed string) Outcome {
	isProgram := s.program.Source.Mode == lang.RunMain
	outcome, answered := r.outcome()
	var fault *lang.Fault
	if explainer, ok := s.program.builder.(lang.Explainer); ok && ran.Failed {
		fault, printed = explainer.Explain(printed, ran.Status, s.program.Source)
	}
	switch {
	case ran.Stop == sandbox.Output && fault != nil: // the runtime's own report may be that long
		outcome = Outcome{End: Faulted, Faults: []lang.Fault{*fault}}
	case ran.Stop != sandbox.NotStopped:
		outcome = Outcome{End: Stopped, Stop: ran.Stop}
	case answered && call.Steps > 0 && r.steps > call.Steps:
		outcome = Outcome{End: OutOfSteps}
	case answered && (!isProgram || r.tag != replyAnswer):
		// What the process does once it has answered belongs to the next call.
	case fault != nil:
		outcome = Outcome{End: Faulted, Faults: []lang.Fault{*fault}}
	case r.garbled || r.tag != 0 && !answered:
		outcome = Outcome{End: Exited, Text: "it wrote to etude's own channel"}
	case ran.Failed || !answered && !isProgram:
		outcome = Outcome{End: Exited, Text: ran.Status}
	}
	outcome.Printed = printed
	return outcome
}
