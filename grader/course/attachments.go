package course

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// AttachmentEndings are those of the files that go along with a statement which links to them.
var AttachmentEndings = []string{".png", ".jpg", ".jpeg", ".svg", ".pdf", ".gif"}

// addAttachments adds, by their paths, the pictures and PDFs of the exercise's folder that
// its statement links to. It leaves out any that could not be a given file.
func (e *Exercise) addAttachments(files map[string]string) {
	isAttachment := func(name string) bool { return slices.Contains(AttachmentEndings, strings.ToLower(path.Ext(name))) }
	if !strings.Contains(e.Statement, "](") && !strings.Contains(e.Statement, "]:") {
		return
	}
	source := []byte(e.Statement)
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		var address string
		switch node := node.(type) {
		case *ast.Image:
			address = node.Destination.Value(source)
		case *ast.Link:
			address = node.Destination.Value(source)
		}
		address, _ = url.PathUnescape(address)
		if name := path.Clean(address); isAttachment(name) && e.checkGivenName(name, nil) == nil {
			if file, err := e.readGiven(name, MaxData); err == nil {
				files[file.Path] = file.Text
			}
		}
		for child := range node.Children() {
			visit(child)
		}
	}
	visit(parser.New().Parse(source))
}
