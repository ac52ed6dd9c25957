package trace

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A printer writes any value out. Unlike fmt it follows pointers, survives
// cycles and calls none of the solution's methods.
type printer struct {
	text []byte
	seen map[uintptr]bool
	room int // bytes after which the rest is of no use
}

const maxDepth = 200

func (p *printer) write(s string) { p.text = append(p.text, s...) }

// writeClipped writes the start of a long text, and its last byte, which is
// usually a closing bracket.
func (p *printer) writeClipped(text []byte, limit int) {
	if len(text) <= limit {
		p.text = append(p.text, text...)
		return
	}
	for limit -= 2; limit > 0 && !utf8.RuneStart(text[limit]); {
		limit--
	}
	p.write(string(text[:limit]) + "…" + string(text[len(text)-1:]))
}

func (p *printer) separate(i int) {
	if i > 0 {
		p.write(", ")
	}
}

func (p *printer) print(v reflect.Value, depth int) {
	if depth > maxDepth || len(p.text) > p.room {
		p.write("…")
		return
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		p.text = strconv.AppendInt(p.text, v.Int(), 10)
	case v.CanUint():
		p.text = strconv.AppendUint(p.text, v.Uint(), 10)
	case v.CanFloat():
		p.text = strconv.AppendFloat(p.text, v.Float(), 'g', -1, 64)
	case kind == reflect.Bool:
		p.text = strconv.AppendBool(p.text, v.Bool())
	case kind == reflect.String:
		p.text = strconv.AppendQuote(p.text, v.String()[:min(v.Len(), p.room)])
	case kind == reflect.Slice || kind == reflect.Array:
		p.list("[", "]", v.Len(), v.Index, depth)
	case kind == reflect.Struct:
		p.list("{", "}", v.NumField(), v.Field, depth)
	case kind == reflect.Map && v.Len() > p.room/4: // its order is known only once all is written
		p.write("{…")
	case kind == reflect.Map:
		p.entries(v, depth)
	case kind == reflect.Pointer && !v.IsNil():
		p.follow(v, depth)
	case kind == reflect.Interface:
		p.print(v.Elem(), depth+1)
	case kind == reflect.Pointer || kind == reflect.Invalid:
		p.write("nil")
	default:
		p.write(kind.String())
	}
}

func (p *printer) list(open, end string, n int, item func(int) reflect.Value, depth int) {
	p.write(open)
	for i := 0; i < n && len(p.text) <= p.room; i++ {
		p.separate(i)
		p.print(item(i), depth+1)
	}
	p.write(end)
}

func (p *printer) follow(v reflect.Value, depth int) {
	if p.seen[v.Pointer()] {
		p.write("…")
		return
	}
	if p.seen == nil {
		p.seen = map[uintptr]bool{}
	}
	p.seen[v.Pointer()] = true
	p.print(v.Elem(), depth+1)
	delete(p.seen, v.Pointer())
}

func (p *printer) entries(v reflect.Value, depth int) {
	var entries []string
	for pairs, start := v.MapRange(), len(p.text); pairs.Next(); p.text = p.text[:start] {
		p.print(pairs.Key(), depth+1)
		p.write(": ")
		p.print(pairs.Value(), depth+1)
		entries = append(entries, string(p.text[start:]))
	}
	slices.Sort(entries)
	p.write("{")
	for i, entry := range entries {
		p.separate(i)
		p.write(entry)
	}
	p.write("}")
}

// brief writes the start of a value out. It ends in … if there is more.
func brief(v reflect.Value, room int) string {
	p := printer{room: room}
	p.print(v, 0)
	if written += len(p.text); len(p.text) <= room {
		return string(p.text)
	}
	return strings.ToValidUTF8(string(p.text[:room]), "") + "…"
}
