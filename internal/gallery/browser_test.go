package gallery

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"lifezoo/internal/testkit"
)

// tab is a headless Chromium. The test fails if a page throws or reaches for the network.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testkit.Tool(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw: %v", e.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if u := e.Request.URL; !strings.HasPrefix(u, "file:") && !strings.HasPrefix(u, "data:") {
				t.Errorf("the page asked for %s", u)
			}
		}
	}))
	t.Cleanup(cancel)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 900))
	return b
}

// run is a subtest in the same browser.
func (b tab) run(name string, test func(tab)) {
	b.Run(name, func(t *testing.T) { test(tab{t, b.ctx}) })
}

func (b tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b tab) open(path string) {
	b.Helper()
	path, err := filepath.Abs(path)
	b.must(err)
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()))
}

func (b tab) prefer(feature, value string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	b.must(err)
}

// eval returns the value of an expression as a string, once the page has drawn what came before.
func (b tab) eval(expression string) string {
	b.Helper()
	script := "new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(async () => String(" + expression + "))"
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

// want waits a while for an expression to have a value.
func (b tab) want(expression, value string) {
	b.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; {
		got := b.eval(expression)
		if got == value {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q, want %q", expression, got, value)
		}
	}
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// fill sets one of the filters.
func (b tab) fill(name, value string) {
	b.Helper()
	b.eval("(fields." + name + ".value = `" + value + "`, form.dispatchEvent(new Event('input')))")
}

func (b tab) screenshot(path string) {
	b.Helper()
	b.eval("0")
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.must(err)
	b.must(os.WriteFile(path, image, 0o666))
}
