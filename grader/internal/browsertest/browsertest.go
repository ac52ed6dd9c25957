// Package browsertest starts Chromium for the tests of pages. It stands apart
// from gradertest, so that other tests need not compile chromedp.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/etude/grader/gradertest"
)

// Start returns a tab that lasts as long as the test. Any message on its console
// fails the test, which takes in script errors and whatever a page's policy blocks.
func Start(t *testing.T) context.Context {
	gradertest.Need(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil {
				t.Errorf("console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		stop()
		<-heard
	})
	return ctx
}

// Address returns the URL of a file, given its absolute path.
func Address(file string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
}
