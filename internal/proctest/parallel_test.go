//go:build unix

package proctest

import (
	"os"
	"path/filepath"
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
	z.equalsUndisturbed("search --seed big")
}
