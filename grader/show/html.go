package show

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed page.html
var page string

// HTML returns the replay as a page that needs nothing else.
func (r *Replay) HTML() (string, error) {
	// Marshal escapes <, > and &, so nothing in the data can end its element.
	data, err := json.Marshal(struct {
		*Replay
		Speed int `json:"speed"`
	}{r, r.Speed()})
	return strings.Replace(page, "{{replay}}", string(data), 1), err
}

// IsPage reports whether content is a page that HTML returned.
func IsPage(content string) bool {
	return strings.Contains(content, `<script id="replay" type="application/json">`)
}
