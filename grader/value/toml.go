package value

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"example.com/etude/grader/text"
)

// FromTOML turns what the TOML library decoded into a value of type t. A tuple
// is an array, or a table of named parameters. Errors start with place.
func FromTOML(raw any, t *Type, place string) (any, error) {
	table, isTable := raw.(map[string]any)
	switch {
	case t.Kind == Pointer && isTable && len(table) == 0:
		return nil, nil
	case t.Kind == Pointer:
		return FromTOML(raw, t.Elem, place)
	case isTable && t.Kind == Map:
		return entriesFromTOML(table, t, place)
	case isTable && (t.Kind == Struct || t.Kind == Tuple):
		return fieldsFromTOML(table, t, place)
	}
	if items, ok := tomlArray(raw); ok && (t.Kind == Slice || t.Kind == Tuple) {
		return itemsFromTOML(items, t, place)
	}
	v, err := plainFromTOML(raw, t)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Clip(place, 200), err)
	}
	return v, nil
}

func tomlArray(raw any) ([]any, bool) {
	items, ok := raw.([]any)
	if tables, isTables := raw.([]map[string]any); isTables {
		for _, table := range tables {
			items = append(items, table)
		}
		ok = true
	}
	return items, ok
}

func plainFromTOML(raw any, t *Type) (any, error) {
	found, fits := "a date", false
	switch raw := raw.(type) {
	case bool:
		found, fits = "a bool", t.Kind == Bool
	case float64:
		found, fits = fmt.Sprintf("the float %v", raw), t.Kind == Float
	case int64:
		if isNumber(t) {
			return fitInteger(big.NewInt(raw), t)
		}
		found = fmt.Sprintf("the integer %d", raw)
	case string:
		if t.Kind == BigInt || t.Kind == Uint64 {
			if n, ok := new(big.Int).SetString(raw, 10); ok {
				return fitInteger(n, t)
			}
		}
		found, fits = fmt.Sprintf("the string %q", text.Clip(raw, 40)), t.Kind == String
	case map[string]any:
		found = "a table"
	case []any, []map[string]any:
		found = "a list"
	}
	if !fits {
		return nil, fmt.Errorf("%w; the signature says %s, so write it like %s", mismatch(found, t), t, SampleTOML(t))
	}
	return raw, nil
}

func itemsFromTOML(raw []any, t *Type, place string) (any, error) {
	if t.Kind == Tuple && len(raw) != len(t.Fields) {
		return nil, fmt.Errorf("%s: %w, one for each of %s", place, mismatch(text.Count(len(raw), "value"), t), t)
	}
	items := make([]any, len(raw))
	for i := range raw {
		var err error
		if items[i], err = FromTOML(raw[i], t.Item(i), place+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func entriesFromTOML(table map[string]any, t *Type, place string) (any, error) {
	entries := make([]Entry, 0, len(table))
	for _, name := range slices.Sorted(maps.Keys(table)) {
		entry := Entry{Key: name}
		var err error
		if t.Key.Kind != String {
			if entry.Key, err = strconv.ParseInt(name, 10, 64); err != nil {
				return nil, fmt.Errorf("%s: the key %q is not an integer, as those of %s must be", place, name, t)
			}
		}
		if entry.Value, err = FromTOML(table[name], t.Elem, place+"."+name); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if err := sortEntries(entries); err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return entries, nil
}

func fieldsFromTOML(table map[string]any, t *Type, place string) (any, error) {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	items, given := make([]any, len(names)), make([]bool, len(names))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		i := slices.IndexFunc(names, func(name string) bool { return sameName(name, key) })
		if i < 0 {
			return nil, fmt.Errorf("%s: unknown name %q; %s", place, key, text.Suggest(key, names))
		}
		if given[i] {
			return nil, fmt.Errorf("%s: %s is given twice", place, names[i])
		}
		var err error
		if items[i], err = FromTOML(table[key], t.Item(i), place+"."+key); err != nil {
			return nil, err
		}
		given[i] = true
	}
	for i, field := range t.Fields {
		// The leaves of a tree are much easier to write without their empty links.
		if optional := t.Kind == Struct && field.Type.Kind == Pointer; !given[i] && !optional {
			return nil, fmt.Errorf("%s: %s is missing; add %[2]s = %s", place, field.Name, SampleTOML(field.Type))
		}
	}
	return items, nil
}

// SampleTOML shows how a value of type t is written in TOML.
func SampleTOML(t *Type) string { return sampleTOML(t, nil) }

func sampleTOML(t *Type, within []*Type) string {
	recursive := slices.Contains(within, t.Elem)
	switch {
	case recursive && t.Kind == Slice:
		return "[]"
	case recursive:
		return "{}"
	}
	switch t.Kind {
	case Bool:
		return "true"
	case Float:
		return "1.5"
	case String:
		return `"text"`
	case BigInt:
		return `"12345678901234567890"`
	case Pointer:
		return sampleTOML(t.Elem, within)
	case Slice:
		return "[" + sampleTOML(t.Elem, within) + "]"
	case Map:
		return "{ " + sampleTOML(t.Key, within) + " = " + sampleTOML(t.Elem, within) + " }"
	case Struct, Tuple:
		sample, separator := "{", " "
		for _, field := range t.Fields {
			sample += separator + field.Name + " = " + sampleTOML(field.Type, append(within, t))
			separator = ", "
		}
		return sample + " }"
	}
	return "1"
}
