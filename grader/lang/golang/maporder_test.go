package golang

import "testing"

func TestOnlyALoopNoticesTheOrderOfAMap(t *testing.T) {
	for code, want := range map[string]bool{
		"func f(m map[int]int, s []int) { for _, n := range s { m[n]++ } }":                                 false,
		"func f(m map[int][]int) { for range m[0] {} }":                                                     false,
		"func f(g [][]int) { m := make(map[int]int); for _, r := range g { for range len(r) { m[0]++ } } }": false,
		"func f(g []map[int]int) { for _, m := range g[1:] { for range m {} } }":                            true,
		"func f(s []int) { { s := map[int]int{}; for range s {} } }":                                        true,
		"var a, b = b, a; func f() { for range a {} }":                                                      true,
		"type T map[int]int; func g() T { return nil }; func f() { for range g() {} }":                      true,
		"func f[M ~map[int]int](m M) { for range m {} }":                                                    true,
		`import ("maps"; "slices"); var _ = slices.Collect(maps.Keys(map[int]int{}))`:                       true,
		`import "container/list"; func f(e list.Element) { for range e.Value.(map[int]int) {} }`:            true,
	} {
		if got := mayLoopOverMap([]string{"package p; " + code}); got != want {
			t.Errorf("%s: got %t", code, got)
		}
	}
}
