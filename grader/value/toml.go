package value

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/text"
)

// FromTOML turns what the TOML library decoded into a value of type t. A tuple
// is an array, or a table of named parameters. Errors start with place.
func FromTOML(raw any, t *Type, place string) (any, error) {
	table, isTable := raw.(map[string]any)
	isMap := func(part *Type) bool { return part.Kind == Map }
	switch {
	case isTable && len(table) == 0 && t.Kind == Pointer && (!t.Python || !isMap(t.Elem) && !slices.ContainsFunc(t.Elem.options(), isMap)),
		isTable && len(table) == 0 && t.Kind == None:
		return nil, nil
	case t.Kind == Union:
		return variantFromTOML(raw, t, place)
	case t.Kind == Pointer:
		return FromTOML(raw, t.Elem, place)
	case isTable && t.Kind == Map:
		return entriesFromTOML(table, t, place)
	case isTable && (t.Kind == Struct || t.Kind == Tuple && !t.Python):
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

func (t *Type) options() []*Type {
	if t.Kind != Union {
		return nil
	}
	return t.parts()
}

// variantFromTOML takes the first option that fits. TOML has one sort of array, so
// only the first sort of list is tried, and likewise for tables.
func variantFromTOML(raw any, t *Type, place string) (any, error) {
	_, isArray := tomlArray(raw)
	_, isTable := raw.(map[string]any)
	tables := slices.DeleteFunc(t.options(), func(option *Type) bool { return option.Kind != Map && option.Kind != Struct })
	if isTable && len(tables) > 1 && tables[0].Kind == Struct {
		return nil, fmt.Errorf("%s: a table does not say whether it is %s; write the case with call and returns", text.Clip(place, 200), describe(t))
	}
	for _, i := range optionOrder(t) {
		option := t.Item(i)
		if isArray && (option.Kind == Slice || option.Kind == Tuple) || isTable && (option.Kind == Map || option.Kind == Struct) {
			v, err := FromTOML(raw, option, place)
			return Variant{i, v}, err
		} else if _, isText := raw.(string); isText && option.Kind != String {
			continue
		} else if v, err := plainFromTOML(raw, option); err == nil {
			return Variant{i, v}, nil
		}
	}
	_, err := plainFromTOML(raw, t)
	return nil, fmt.Errorf("%s: %w", text.Clip(place, 200), err)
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
		if t.Kind == String {
			return fitString(raw, t)
		} else if takesCharacters(t) {
			return fitCharacters(raw, t)
		} else if isNumber(t) {
			if n, ok := new(big.Int).SetString(raw, 10); ok && (t.Kind == BigInt || t.Kind == Uint64 || t.Python && !n.IsInt64()) {
				return fitInteger(n, t)
			}
		}
		found = fmt.Sprintf("the string %q", text.Clip(raw, 40))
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
	if t.Kind == Tuple && !t.Python && len(raw) != len(t.Fields) {
		return nil, fmt.Errorf("%s: %w, one for each of %s", place, mismatch(text.Count(len(raw), "value"), t), t)
	} else if err := checkLength(len(raw), t); err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	items := make([]any, len(raw))
	for i := range raw {
		var err error
		if items[i], err = FromTOML(raw[i], t.Item(i), place+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	items, err := fitItems(items, t)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return items, nil
}

func entriesFromTOML(table map[string]any, t *Type, place string) (any, error) {
	entries := make([]Entry, 0, len(table))
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key, err := keyFromTOML(name, t, place)
		if err != nil {
			return nil, err
		}
		entry := Entry{Key: key}
		if entry.Value, err = FromTOML(table[name], t.Elem, place+"."+name); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if err := fitEntries(entries, t); err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return entries, nil
}

// keyFromTOML reads a key of a table, which is a string, or else a literal in a string.
func keyFromTOML(name string, t *Type, place string) (any, error) {
	if t.Key.Kind == Int || t.Key.Kind == Int64 {
		n, ok := new(big.Int).SetString(name, 10)
		if !ok || !t.Key.Holds(n) {
			return nil, fmt.Errorf("%s: the key %q is not an integer, as those of %s must be", place, name, t)
		}
		return fitInteger(n, t.Key)
	} else if key, err := FromTOML(name, t.Key, place); err == nil {
		return key, nil
	}
	key, err := ParseLiteral(name, t.Key)
	if err != nil {
		return nil, fmt.Errorf("%s: the key %q: %w", place, name, err)
	}
	return key, nil
}

func fieldsFromTOML(table map[string]any, t *Type, place string) (any, error) {
	items, given := make([]any, len(t.Fields)), make([]bool, len(t.Fields))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		i, err := findField(t.Fields, key)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		} else if given[i] {
			return nil, fmt.Errorf("%s: %s is given twice", place, t.Fields[i].Name)
		}
		if items[i], err = FromTOML(table[key], t.Item(i), place+"."+key); err != nil {
			return nil, err
		}
		given[i] = true
	}
	if field := fillFields(items, given, t); field != nil {
		return nil, fmt.Errorf("%s: %s is missing; add %[2]s = %s", place, field.Name, SampleTOML(field.Type))
	}
	return items, nil
}

// SampleTOML shows how a value of type t is written in TOML.
func SampleTOML(t *Type) string { return sampleTOML(t, nil) }

func sampleTOML(t *Type, within []*Type) string {
	recursive := slices.Contains(within, t.Elem) || len(within) > 8
	sample := func(part *Type) string { return sampleTOML(part, append(within, t)) }
	switch {
	case recursive && t.Kind == Slice:
		return "[]"
	case recursive || t.Kind == None:
		return "{}"
	case t.IsRune():
		return `"a"`
	case t.Name == AnyName:
		return "1"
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
		return sample(t.Elem)
	case Union:
		return sample(t.Item(t.SimplestOption()))
	case Slice:
		return "[" + strings.Join(slices.Repeat([]string{sample(t.Elem)}, min(max(1, t.Len), 100)), ", ") + "]"
	case Map:
		if t.Key.Kind == Slice || t.Key.Kind == Tuple || t.Key.Kind == Struct {
			return "{}"
		}
		return "{ " + sample(t.Key) + " = " + sample(t.Elem) + " }"
	case Struct, Tuple:
		if listTag(t) == tagTuple {
			return "[" + t.joinFields(sample, ", ") + "]"
		}
		table, separator := "{", " "
		for _, field := range t.Fields {
			table += separator + field.Name + " = " + sample(field.Type)
			separator = ", "
		}
		return table + " }"
	}
	return "1"
}
