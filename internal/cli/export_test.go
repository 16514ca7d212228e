package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/catalog/textcensus"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/testkit"
)

func exportCheck(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runExport(t testing.TB, db string, out io.Writer, args ...string) {
	t.Helper()
	var stderr strings.Builder
	if code := Run(context.Background(), append([]string{"--db", db}, args...), nil, out, &stderr); code != 0 {
		t.Fatalf("%v: %s", args, &stderr)
	}
}

// exportInGolly returns an export as written, and after Golly has run it.
func exportInGolly(t *testing.T, generations int, args ...string) (before, after patfile.File) {
	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	runExport(t, filepath.Join(dir, "zoo.db"), io.Discard, append([]string{"export", "--out", in}, args...)...)
	if text, err := exec.Command(testkit.Tool(t, "bgolly"), "-q", "-q", "-m", strconv.Itoa(generations), "-i", "1", "-o", out, in).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	read := func(path string) patfile.File {
		text, err := os.ReadFile(path)
		exportCheck(t, err)
		f, err := patfile.Read(bytes.NewReader(text))
		exportCheck(t, err)
		return f
	}
	return read(in), read(out)
}

// Each object of a sheet must stand where its label says, and run as it would alone.
func TestSheetInGolly(t *testing.T) {
	const generations = 2520 // a multiple of every period here
	label := regexp.MustCompile(`^(\d+),(\d+) (\S+)`)
	for name, codes := range map[string]string{
		"B3/S23": "xq4_153 xq4_6frc xq4_27deee6 xq7_3nw17862z6952 xq10_o5995ozes88sezw33 xs4_33 xp2_7 xp2_7e xp2_318c xp15_4r4z4r4 " +
			"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 xp8_gk2gb3z11 xp30_w33z8kqrqk8zzzx33 xs6_696 xs7_2596 xs5_253 xs6_356 xs8_6996",
		"B2-a/S12":   "xq6_15 xq6_30d xp14_10d xp6_105 xp3_505 xp12_5xk",
		"B3/S2-i34q": "xq4_153 xq4_1ba4 xq5_27",
	} {
		r := rule.MustParse(name)
		var valid []string
		for code := range strings.FieldsSeq(codes) {
			o, err := object.Decode(r, code)
			exportCheck(t, err)
			valid = append(valid, o.Code)
		}
		before, after := exportInGolly(t, generations, append([]string{"--rule", name}, valid...)...)
		var start, end pattern.Pattern
		labelled := 0
		for _, comment := range before.Comments {
			m := label.FindStringSubmatch(comment)
			if m == nil {
				continue
			}
			x, _ := strconv.Atoi(m[1])
			y, _ := strconv.Atoi(m[2])
			o, err := object.Decode(r, m[3])
			exportCheck(t, err)
			if o.Kind() == object.Spaceship {
				o = headingDown(o)
			}
			cells := o.Cells.AtOrigin().Shift(pattern.Cell{X: x, Y: y})
			start, end = start.Union(cells), end.Union(cells.Shift(o.Shift.Times(generations/o.Period)))
			labelled++
		}
		if labelled != len(valid) || !start.Equal(before.Cells) {
			t.Errorf("%s: %d labels do not describe the sheet of %d objects", name, labelled, len(valid))
		}
		if _, same := end.ShiftTo(after.Cells); !same {
			t.Errorf("%s: objects met", name)
		}
	}
}

func TestGridObjectsInGolly(t *testing.T) {
	const generations = 29
	for name, cells := range map[string]pattern.Pattern{
		"B3/S23:P8,8":  pattern.FromRows("....o", "....oo", "......o", "....oo", "....o"),
		"B3/S23:P9,12": pattern.FromRows("..o", ".o.o", "..o", ".o", ".o", "o", "o.o", ".oo"),
		"B3/S23:T5,4":  pattern.FromRows("ooooo", "", "ooooo"),
	} {
		u, err := rule.ParseUniverse(name)
		exportCheck(t, err)
		before, after := exportInGolly(t, generations, object.Find(u, cells, 100).Code)
		want := before.Cells
		for range generations {
			want = object.Step(before.Universe, want)
		}
		if _, same := want.ShiftTo(after.Cells); !same || len(want) == 0 || !after.Universe.Grid.Bounded() {
			t.Errorf("%s: Golly gives %v in %s, want %v", name, after.Cells, after.Universe, want)
		}
	}
}

func TestFileNames(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range []rule.Rule{rule.Life, rule.MustParse("B2-a/S12")} {
		for _, code := range []string{"xs4_33", "xs4_" + strings.Repeat("3", 100_000), "xs4_" + strings.Repeat("3", 100_001)} {
			name := fileName(&catalog.Object{Rule: r, Code: code}, formatRLE)
			if seen[name] || !regexp.MustCompile(`^[a-z][a-z0-9_-]{1,119}\.rle$`).MatchString(name) {
				t.Errorf("%.200q is taken or unsafe", name)
			}
			seen[name] = true
		}
	}
}

// catagolueCatalogue returns a catalogue of the n commonest objects of Catagolue's census.
func catagolueCatalogue(t testing.TB, n int) string {
	file, err := os.Open(testkit.Reference(t, "catagolue/b3s23-C1-textcensus.csv"))
	exportCheck(t, err)
	defer file.Close()
	all, err := textcensus.Read(file)
	exportCheck(t, err)
	tally := &census.Tally{Spans: census.Range(0, all.Total/22), Finds: map[string]census.Find{}}
	for i, entry := range all.Entries[:n] {
		tally.Finds[entry.Code] = census.Find{Count: entry.Count, Samples: []uint64{uint64(i)}}
	}
	zoo := catalog.Catalog{Path: filepath.Join(t.TempDir(), "zoo.db")}
	_, err = zoo.Record(context.Background(), &haul.Haul{Census: census.Default(), Seed: "bench", Started: time.Now(), Ended: time.Now(), Tally: tally})
	exportCheck(t, err)
	return zoo.Path
}

func BenchmarkExport(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		db := catagolueCatalogue(b, n)
		for _, line := range []string{
			"show pulsar", "export --format rle", "export --format json", "export --format csv", "export --format textcensus",
			"export --format html --out -", "export --format png --limit 2500", "export --format gif --limit 400",
		} {
			b.Run(fmt.Sprintf("%d/%s", n, line), func(b *testing.B) {
				for b.Loop() {
					runExport(b, db, io.Discard, strings.Fields(line)...)
				}
			})
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, line := range []string{"sweep", "sweep --repeat 1000", "sweep --repeat 10000", "sweep --repeat 100 --format csv"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				runExport(b, filepath.Join(b.TempDir(), "zoo.db"), io.Discard, strings.Fields(line)...)
			}
		})
	}
}
