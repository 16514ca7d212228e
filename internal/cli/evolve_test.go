package cli

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"lifezoo/engine/patfile"
	"lifezoo/internal/testkit"
)

var gollyGenerations = flag.Int("golly-generations", 37, "how far to run Golly's Life patterns beside bgolly")

func TestGollysLifePatternsEvolveAsInGolly(t *testing.T) {
	bgolly := testkit.Tool(t, "bgolly")
	paths, _ := filepath.Glob("/usr/share/golly/Patterns/Life/*/*")
	if len(paths) == 0 || testing.Short() {
		t.Skip("needs Golly's patterns and a few seconds")
	}
	readable, unsupported := regexp.MustCompile(`\.(rle|lif)(\.gz)?$`), 0
	generations, out := fmt.Sprint(*gollyGenerations), filepath.Join(t.TempDir(), "out.rle")
	for _, path := range paths {
		if !readable.MatchString(path) {
			continue
		}
		var stdout, stderr bytes.Buffer
		if Run(t.Context(), []string{"evolve", path, "--generations", generations}, nil, &stdout, &stderr) != exitSuccess {
			unsupported++
			t.Log(&stderr)
			continue
		}
		ours, err := patfile.Read(&stdout)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		// bgolly counts from the generation that the file records, unless told "+".
		args := []string{"-q", "-q", "-m", "+" + generations, "-i", "1", "-o", out, path}
		if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("rule = LifeHistory")) {
			args = append([]string{"-a", "RuleLoader", "-s", "/usr/share/golly/Rules/"}, args...)
		}
		if text, err := exec.Command(bgolly, args...).CombinedOutput(); err != nil {
			t.Fatalf("bgolly %s: %v: %s", path, err, text)
		}
		text, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		theirs, err := patfile.Read(bytes.NewReader(text))
		if _, same := ours.Cells.ShiftTo(theirs.Cells); err != nil || !same {
			t.Errorf("%s: %d cells here and %d in Golly, %v", path, len(ours.Cells), len(theirs.Cells), err)
		}
	}
	if unsupported != 5 {
		t.Errorf("%d patterns were refused, but only five have an unsupported grid", unsupported)
	}
}
