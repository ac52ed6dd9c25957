package commonsubsequence

import "strings"

// CommonSubsequence finds the longest unbroken piece that both strings hold.
func CommonSubsequence(a, b string) string {
	common := ""
	for start := range len(a) {
		for end := start + len(common) + 1; end <= len(a); end++ {
			if strings.Contains(b, a[start:end]) {
				common = a[start:end]
			}
		}
	}
	return common
}
