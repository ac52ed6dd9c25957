// Package etude holds the built-in course. It stands at the root because
// embedding reaches only downwards.
package etude

import "embed"

// Course is the built-in course, laid out like any course folder.
//
//go:embed exercises reference
var Course embed.FS
