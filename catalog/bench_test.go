package catalog

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

var zooFolder = flag.String("zoos", "", "keep the benchmarks' catalogues in this `folder`, as 100.db, 100000.db and 1000000.db")

var zooSizes = []int{100, 100_000, 1_000_000}

// commonest is what a second of searching finds.
var commonest = strings.Fields(`xs4_33 xp2_7 xs6_696 xq4_153 xs7_2596 xs5_253 xs6_356 xs8_6996 xs4_252 xs7_25ac xp2_7e
	xs12_g8o653z11 xs6_25a4 xp2_318c xs14_g88m952z121 xs8_69ic xs7_178c xq4_6frc xs8_25ak8 xs6_39c xs14_69bqic
	xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 xs8_35ac xs6_bd xq4_27dee6 xs8_3pm xs16_g88m996z1221 xs14_g88b96z123
	xs9_31ego xs10_g8o652z01 xs9_4aar xs10_35ako xs9_25ako xs18_rhe0ehr xs17_2ege1ege2 xs11_g8o652z11 xs10_69ar
	xq4_27deee6 xs9_178ko xs9_178kc xs8_312ko xs8_178k8 xs16_69egmiczx1 xs15_354cgc453 xs14_69bo8a6 xs14_69960ui
	xs13_4a960ui xs12_raar xs12_330f96 xs10_3542ac xs10_178kk8 xp15_4r4z4r4`)

// constellations returns n canonical codes: the commonest, and then rows of them.
func constellations(t testing.TB, n int) []string {
	var parts []*object.Object
	for _, code := range commonest {
		if o := ok(object.Decode(rule.Life, code))(t); o.Kind() != object.Spaceship && o.Period <= 3 {
			parts = append(parts, o)
		}
	}
	codes, seen := slices.Clone(commonest), map[string]bool{}
	for random := rand.New(rand.NewPCG(5, 6)); len(codes) < n; {
		var cells []pattern.Cell
		for x, left := 0, 2+random.IntN(3); left > 0; left-- {
			part := parts[random.IntN(len(parts))]
			box := part.Box()
			cells = append(cells, part.Cells.Shift(pattern.Cell{X: x - box.Min.X, Y: random.IntN(3) - box.Min.Y})...)
			x += box.Max.X - box.Min.X + 2
		}
		if code := object.Find(rule.Universe{Rule: rule.Life}, pattern.New(cells), 6).Code; !seen[code] {
			codes, seen[code] = append(codes, code), true
		}
	}
	return codes
}

// stock is a haul of made-up counts, which fall away as a real census's do.
func stock(seed string, from uint64, minute int, codes []string, rank int) *haul.Haul {
	const soups = 1_000_000
	h := haulOf(c1, seed, from, from, minute)
	h.Tally.Spans = census.Range(from, soups)
	for i, code := range codes {
		n := uint64(rank + i + 1)
		h.Tally.Finds[code] = census.Find{Count: 1 + 5*soups/(n*n), Samples: []uint64{from + n*7919%soups}}
	}
	return h
}

// stockedZoo returns a catalogue of n objects that must not be changed.
func stockedZoo(t testing.TB, dir string, n int) *zoo {
	z := zooAt(t, filepath.Join(dir, fmt.Sprint(n, ".db")))
	if !IsCatalog(z.Path) {
		var paths []string
		for codes := range slices.Chunk(constellations(t, n), n/100) {
			paths = append(paths, fileOf(t, stock(fmt.Sprint("run", len(paths), "_"), 0, len(paths), codes, len(paths)*n/100)))
		}
		z.merge(paths...)
	}
	return z
}

// TestMakeZoos makes catalogues for timing the program: go test ./catalog -run MakeZoos -zoos FOLDER
func TestMakeZoos(t *testing.T) {
	dir, sizes := *zooFolder, zooSizes
	if dir == "" {
		dir, sizes = t.TempDir(), sizes[:1]
	}
	for _, n := range sizes {
		same(t, "the objects", ok(stockedZoo(t, dir, n).Check(t.Context()))(t).Distinct, n)
	}
}

// BenchmarkScale times each job on each size of catalogue.
func BenchmarkScale(b *testing.B) {
	dir, ctx := *zooFolder, b.Context()
	if dir == "" {
		dir = b.TempDir()
	}
	list := func(q Query) func(*testing.B, *zoo) {
		q.Limit = 50
		return func(b *testing.B, z *zoo) {
			for b.Loop() {
				z.list(q)
			}
		}
	}
	for _, job := range []struct {
		name string
		run  func(*testing.B, *zoo)
	}{
		{"list", list(Query{})},
		{"list-period", list(Query{Period: Ranges{{2, 2}}})},
		{"list-census", list(Query{Census: func(c census.Census) bool { return c == c1 }})},
		{"list-rarity", list(Query{Sort: ByRarity})},
		{"list-population", list(Query{Sort: ByPopulation})},
		{"list-first-seen", list(Query{Sort: ByFirstSeen, Reverse: true})},
		{"show", func(b *testing.B, z *zoo) {
			for b.Loop() {
				ok(z.Find(ctx, "xp2_7"))(b)
			}
		}},
		{"commit", func(b *testing.B, z *zoo) {
			own := zooAt(b, filepath.Join(b.TempDir(), "own.db"))
			ok(z.Backup(ctx, own.Path))(b)
			own.record(stock("bench", 0, 200, commonest, 0))
			for from := uint64(1e6); b.Loop(); from += 1e6 {
				own.record(stock("bench", from, 200, commonest, 0))
			}
		}},
		{"first-write", func(b *testing.B, z *zoo) {
			for b.Loop() {
				zooAt(b, z.Path).record(&haul.Haul{})
			}
		}},
		{"export", func(b *testing.B, z *zoo) {
			for b.Loop() {
				ok(0, z.Each(ctx, Query{}, func(*Object) error { return nil }))(b)
			}
		}},
		{"check", func(b *testing.B, z *zoo) {
			for b.Loop() {
				ok(z.Check(ctx))(b)
			}
		}},
		{"merge", func(b *testing.B, z *zoo) {
			for into := filepath.Join(b.TempDir(), "into.db"); b.Loop(); os.Remove(into) {
				zooAt(b, into).merge(z.Path)
			}
		}},
	} {
		for _, n := range zooSizes {
			b.Run(fmt.Sprint(job.name, "/", n), func(b *testing.B) { job.run(b, stockedZoo(b, dir, n)) })
		}
	}
}

// BenchmarkMergeHauls merges a folder's worth of hauls of one seed, with gaps between them and 300 objects in each.
func BenchmarkMergeHauls(b *testing.B) {
	codes, paths := constellations(b, 20_000), make([]string, 2000)
	for i := range paths {
		paths[i] = fileOf(b, stock("cluster", uint64(i)*1e9, i, slices.Concat(codes[:290], codes[10*i:][:10]), 0))
	}
	for into := filepath.Join(b.TempDir(), "into.db"); b.Loop(); os.Remove(into) {
		zooAt(b, into).merge(paths...)
	}
	b.ReportMetric(float64(b.N*len(paths))/float64(b.Elapsed())*float64(time.Second), "hauls/s")
}
