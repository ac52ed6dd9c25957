package value

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/etude/grader/text"
)

// A fitter gives literals their types.
type fitter struct {
	source string
	work   int64 // that is left: unions try their options in turn, and defaults may hold each other
}

func newFitter(source string) *fitter { return &fitter{source, 4 * MaxLiteral} }

func (f *fitter) mistake(l *literal, cause error) error {
	if cause == nil {
		return nil
	}
	return &mistake{f.source, l.at, cause}
}

func (f *fitter) fit(l *literal, t *Type) (v any, err error) {
	if f.work--; f.work < 0 {
		return nil, f.mistake(l, errTooComplex)
	}
	if t.Kind == Pointer && l.tag == tagNothing {
		return nil, nil
	}
	declared := t
	if t.Kind == Pointer {
		t = t.Elem
	}
	switch {
	case !f.admits(l, t):
		return nil, f.mistake(l, f.mismatch(l, declared))
	case t.Kind == Union:
		return f.variant(l, t)
	case l.tag == tagString && t.Kind != String:
		v, err = fitCharacters(l.plain.(string), t)
	case l.tag == tagInt:
		v, err = fitInteger(l.plain.(*big.Int), t)
	case t.Kind == String:
		v, err = fitString(l.plain.(string), t)
	case t.Kind == Struct:
		return f.fields(l, t, t.Name)
	case t.Kind == Map:
		return f.entries(l, t)
	case t.Kind == Slice || t.Kind == Tuple:
		return f.items(l, t)
	default:
		v = l.plain
	}
	return v, f.mistake(l, err)
}

// admits reports whether l is of the right sort for t, whatever it holds.
func (f *fitter) admits(l *literal, t *Type) bool {
	switch {
	case t.Kind == Union:
		return slices.ContainsFunc(t.Fields, func(option Field) bool { return f.admits(l, option.Type) })
	case l.tag == tagStruct:
		return t.Kind == Struct && l.plain == t.Name
	case l.tag == tagList && t.Form == Iterator, l.tag == tagString && takesCharacters(t):
		return true
	}
	return takes(l.tag, t)
}

func (f *fitter) mismatch(l *literal, t *Type) error {
	switch {
	case l.tag == tagStruct:
		return fmt.Errorf("%w; a value is read and never run", mismatch(text.Clip(l.plain.(string), 60)+"(...)", t))
	case l.tag == tagMap && len(l.items) == 0 && t.IsSet():
		return fmt.Errorf("{} is an empty dict; write %s()", formNames[t.Form])
	}
	return tagMismatch(l.tag, t)
}

func (f *fitter) variant(l *literal, t *Type) (v any, err error) {
	for _, i := range optionOrder(t) {
		if f.admits(l, t.Item(i)) {
			if v, err = f.fit(l, t.Item(i)); err == nil {
				return Variant{i, v}, nil
			}
		}
	}
	return nil, err
}

func (f *fitter) items(l *literal, t *Type) (v any, err error) {
	if err := checkLength(len(l.items), t); err != nil {
		return nil, f.mistake(l, err)
	}
	items := make([]any, len(l.items))
	for i, item := range l.items {
		if items[i], err = f.fit(item, t.Item(i)); err != nil {
			return nil, err
		}
	}
	items, err = fitItems(items, t)
	return items, f.mistake(l, err)
}

func (f *fitter) entries(l *literal, t *Type) (any, error) {
	entries := []Entry{}
	for pair := range slices.Chunk(l.items, 2) {
		key, err := f.fit(pair[0], t.Key)
		if err != nil {
			return nil, err
		}
		v, err := f.fit(pair[1], t.Elem)
		if err != nil {
			return nil, err
		}
		entries = append(entries, Entry{key, v})
	}
	return entries, f.mistake(l, fitEntries(entries, t))
}

// fields fits the arguments of a call to a function's parameters or a struct's members.
func (f *fitter) fields(call *literal, t *Type, name string) (items []any, err error) {
	items, given := make([]any, len(t.Fields)), make([]bool, len(t.Fields))
	for i, arg := range call.items {
		if arg.keyword != "" {
			i, err = findField(t.Fields, arg.keyword)
		}
		if err == nil && i >= len(items) {
			err = fmt.Errorf("%s takes %s, not %d", name, text.Count(len(items), "argument"), len(call.items))
		} else if err == nil && given[i] {
			err = errors.New(t.Fields[i].Name + " is given twice")
		}
		if err != nil {
			return nil, f.mistake(arg, err)
		}
		if items[i], err = f.fit(arg, t.Item(i)); err != nil {
			return nil, err
		}
		given[i] = true
	}
	if missing := fillFields(items, given, t); missing != nil {
		return nil, f.mistake(call, fmt.Errorf("%s needs a value for %s, of type %s", name, missing.Name, missing.Type))
	}
	for i, field := range t.Fields {
		if !given[i] && field.Default != nil {
			f.work -= Count(field.Default) + int64(len(field.Default.Text))
		}
	}
	if f.work < 0 {
		return nil, f.mistake(call, errTooComplex)
	}
	return items, nil
}
