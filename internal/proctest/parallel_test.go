//go:build unix

package proctest

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"lifezoo/internal/testkit"
)

// The line is run as the page gives it, with a hundred soups for each million.
func TestDocumentedGNUParallelLine(t *testing.T) {
	t.Parallel()
	testkit.Tool(t, "parallel")
	z := newZoo(t)
	page, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "many-machines.md"))
	z.must(err)
	line := regexp.MustCompile(`.*parallel lifezoo.*`).FindString(string(page))
	p := z.program("sh", "-c", strings.NewReplacer("{}M", "{}00", "1M", "100").Replace(line))
	p.Env = append(p.Env, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
	if p.start().exits(0); z.totals().Soups != 1000 {
		t.Fatalf("%s gave %+v", line, z.totals())
	}
	// The earliest discovery wins, so first soups and the discovery curve depend on which task ends first.
	timeless := func(c census) census {
		for i := range c.Objects {
			c.Objects[i].FirstSoup = ""
		}
		delete(c.Stats.(map[string]any)["censuses"].([]any)[0].(map[string]any), "discovery")
		return c
	}
	alone := newZoo(t)
	alone.run("search --seed big --soups 1000")
	if got, want := timeless(z.census()), timeless(alone.census()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
