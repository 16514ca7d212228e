package patfile

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine/pattern"
	"lifezoo/internal/testkit"
)

// inGolly returns where bgolly has a file's cells some generations on. Only its
// macrocell output keeps their position.
func inGolly(t *testing.T, path string, generations int) File {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.mc")
	args := []string{"-q", "-q", "-h", "-m", fmt.Sprint(generations), "-i", "1", "-o", out, path}
	if text, err := exec.Command(testkit.Tool(t, "bgolly"), args...).CombinedOutput(); err != nil {
		t.Fatalf("bgolly %s: %v: %s", path, err, text)
	}
	f, err := readPath(out)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pattern")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlacesAsGollyDoes(t *testing.T) {
	for _, grid := range []string{"", ":P8,8", ":T9,7"} {
		for _, form := range []string{
			"x = 3, y = 3, rule = %s\nbo$2bo$3o!\n",
			"x = 4, y = 6, rule = %s\nbo$2bo$3o!\n",
			"x = 0, y = 0, rule = %s\nbo$2bo$3o!\n",
			"x = 30, y = 3, rule = %s\nbo$2bo$3o!\n",
			"#CXRLE Pos=-3,1 Gen=0\nx = 3, y = 3, rule = %s\nbo$2bo$3o!\n",
			"#C too late\n#CXRLE Pos=-3,1\nx = 3, y = 3, rule = %s\nbo$2bo$3o!\n",
			"#r %s\nbo$2bo$3o!\n",
			"#Life 1.05\n#R %s\n#P -2 -3\n.*\n..*\n***\n",
			"#Life 1.06\n#R %s\n-4 0\n3 2\n",
		} {
			text := fmt.Sprintf(form, "B3/S23"+grid)
			f, err := read(text)
			if want := inGolly(t, saved(t, text), 0); err != nil || !f.Cells.Equal(want.Cells) {
				t.Errorf("%q: %v, %v; Golly has %v", text, f.Cells, err, want.Cells)
			}
		}
	}
}

func TestGollyEvolvesWhatIsWritten(t *testing.T) {
	cells := pattern.FromRows(".oo", "oo", ".o....o", "......o", "......o").Shift(pattern.Cell{X: 1, Y: 1})
	for _, name := range []string{"B3/S23", "B36/S23", "B3/S23:P8,8", "B3/S23:P9,7", "B3/S2-i34q:T11,8"} {
		f := File{Universe: universe(t, name), Cells: cells, Name: "a\n3o!", Comments: []string{strings.Repeat("o", 30_000)}}
		for _, format := range []Format{RLE, Life105, Life106, Macrocell} {
			got := inGolly(t, saved(t, roundTrip(t, format, f)), 9)
			if want := stepped(f, 9); len(want) == 0 || !got.Cells.Equal(want) || got.Universe != f.Universe {
				t.Errorf("%s as %s: Golly has %v in %s, want %v", name, format, got.Cells, got.Universe, want)
			}
		}
	}
}

func TestGollysLifePatterns(t *testing.T) {
	const folder = "/usr/share/golly/Patterns/Life"
	testkit.Tool(t, "bgolly")
	if _, err := os.Stat(folder); err != nil || testing.Short() {
		t.Skip("needs " + folder + " and a few seconds")
	}
	readable := regexp.MustCompile(`\.(rle|lif)(\.gz)?$`)
	topology := regexp.MustCompile(`cross-surface|Klein bottle|shifted torus|sphere|tube`)
	var refused []string
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if !readable.MatchString(path) {
			return err
		}
		switch f, err := readPath(path); {
		case err != nil:
			refused = append(refused, topology.FindString(err.Error()))
		case filepath.Base(path) == "torus.rle": // LifeHistory, which HashLife does not read
		case !f.Cells.Equal(inGolly(t, path, 0).Cells):
			t.Errorf("%s: Golly has other cells", path)
		}
		return nil
	})
	slices.Sort(refused)
	if want := []string{"Klein bottle", "cross-surface", "shifted torus", "sphere", "tube"}; err != nil || !slices.Equal(refused, want) {
		t.Errorf("refused %q, %v", refused, err)
	}
}
