package course

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/etude/grader/value"
)

// This file reads the cases that are written out: by an author in TOML, or by a student at a prompt.

// A WrittenCase is an [[example]] or a [[group.case]].
type WrittenCase struct {
	Name    string         `toml:"name"`
	Args    map[string]any `toml:"args"`
	Input   *string        `toml:"input"`
	Calls   []string       `toml:"calls"`
	Call    *string        `toml:"call"`
	Returns *string        `toml:"returns"`
	Want    any            `toml:"want"`
	Error   bool           `toml:"error"`
}

// ReadCase reads a case that is not one of the course's. It has no answers.
func (e *Exercise) ReadCase(w WrittenCase) (Case, error) {
	if len(w.Calls) == 1 && !e.IsObject() { // so that an error speaks of no list
		w = WrittenCase{Call: &w.Calls[0]}
	}
	calls, err := e.readCalls(w, 0)
	return Case{Name: "your input", Group: ExampleGroup, Calls: calls}, err
}

func (e *Exercise) readCases(written []WrittenCase, group, noun string, function int) ([]Case, error) {
	var cases []Case
	for i, w := range written {
		place := fmt.Sprint(noun, " ", i+1)
		calls, err := e.readCalls(w, function)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		c := Case{Name: cmp.Or(w.Name, place), Group: group, Calls: calls}
		if group == ExampleGroup {
			c.WantFile = e.SpecPath()
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// readCalls reads a written case. One with args is for the given function.
func (e *Exercise) readCalls(w WrittenCase, function int) (calls []Call, err error) {
	switch {
	case w.Calls == nil && e.IsObject():
		return nil, fmt.Errorf("a case of a class is a list of calls, such as calls = ['%s(...)', ...]", e.Declared.Class)
	case w.Calls == nil:
		call, err := e.readCall(w, function)
		return []Call{call}, err
	case !e.Kind.HasFunctions():
		return nil, fmt.Errorf("calls: an exercise of kind %q has none", e.Kind.Name)
	case w.Args != nil || w.Input != nil || w.Want != nil || w.Error || w.Call != nil || w.Returns != nil:
		return nil, errors.New("calls: each result is held against the reference's, so such a case takes only a name besides")
	}
	for i, written := range w.Calls {
		call, err := e.readCall(WrittenCase{Call: &written}, noFunction)
		if err != nil {
			return nil, fmt.Errorf("calls, item %d: %w", i+1, err)
		}
		calls = append(calls, call)
	}
	if err := e.CheckOrder(calls); err != nil {
		return nil, fmt.Errorf("calls: %w", err)
	}
	return calls, nil
}

// readCall reads one call, which is written either with call and returns or with args and want.
func (e *Exercise) readCall(w WrittenCase, function int) (call Call, err error) {
	var parsed *value.WrittenCall
	if w.Call != nil && e.Kind.HasFunctions() {
		if parsed, err = value.ParseCall(*w.Call); err == nil {
			function, err = e.Declared.Index(parsed.Name)
		}
		if err != nil {
			return call, fmt.Errorf("call: %w", err)
		}
	} else if function == noFunction {
		return call, fmt.Errorf("say which function it calls, as in call = '%s(...)'", e.Signature.Name)
	}
	call.Function = function
	switch signature := e.Declared.Functions[function]; {
	case !e.Kind.HasInputs():
		err = fmt.Errorf("kind = %q takes its cases from test files; remove this one", e.Kind.Name)
	case w.Error && !e.MayFail(signature):
		err = errors.New("error: the signature has no error among its results")
	case w.Error && w.Want != nil:
		err = errors.New("give either want or error = true, not both")
	case parsed != nil:
		err = call.readLiterals(w, parsed, signature)
	case w.Call != nil || w.Returns != nil:
		err = errors.New("call and returns go together, in a case of a function")
	default:
		err = call.readTOML(w, e.Kind, signature)
	}
	if w.Error {
		call.Want = &Answer{Failed: true}
	}
	return call, err
}

// readLiterals reads the keys call and returns.
func (c *Call) readLiterals(w WrittenCase, parsed *value.WrittenCall, signature *value.Signature) error {
	if w.Args != nil || w.Input != nil || w.Want != nil || w.Error && w.Returns != nil {
		return errors.New("call: such a case takes returns or error = true, and no args, input or want")
	}
	args, err := parsed.Arguments(signature)
	if err != nil {
		return fmt.Errorf("call: %w", err)
	}
	c.Input = value.Encode(args, signature.Input())
	if w.Returns != nil {
		want, err := value.ParseLiteral(*w.Returns, signature.Output())
		if err != nil {
			return fmt.Errorf("returns: %w", err)
		}
		c.Want = &Answer{Value: value.Encode(want, signature.Output())}
	}
	return nil
}

// readTOML reads the kind's arguments, and the key want.
func (c *Call) readTOML(w WrittenCase, kind *Kind, signature *value.Signature) error {
	args, err := kind.Arguments(w)
	if err == nil {
		c.Input, err = encodeTOML(args, signature.Input(), "args")
	}
	if err == nil && w.Want != nil {
		c.Want = &Answer{}
		c.Want.Value, err = encodeTOML(w.Want, signature.Output(), "want")
	}
	return err
}

func encodeTOML(raw any, t *value.Type, key string) ([]byte, error) {
	v, err := value.FromTOML(raw, t, key)
	if err != nil {
		return nil, err
	}
	return value.Encode(v, t), nil
}
