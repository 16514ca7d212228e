package catalog

import (
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"lifezoo/catalog/internal/store"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

var damagedCopies = flag.Int("damaged", 1200, "how many damaged copies of a catalogue to try")

// reads is every way to read a catalogue.
func reads(ctx context.Context) []func(*Catalog) (any, error) {
	list := func(q Query) func(*Catalog) (any, error) {
		return func(c *Catalog) (any, error) {
			objects, total, err := c.List(ctx, q)
			rows := []any{total}
			for _, o := range objects {
				rows = append(rows, o.Code, o.Count, o.Label)
			}
			return rows, err
		}
	}
	return []func(*Catalog) (any, error){
		list(Query{}),
		list(Query{Period: Ranges{{2, 2}}, Limit: 5, Sort: ByPopulation, Reverse: true}),
		list(Query{Since: epoch, Limit: 3, Census: func(c census.Census) bool { return c == d8 }}),
		list(Query{Tags: []string{"x"}}),
		func(c *Catalog) (any, error) { return c.Find(ctx, "old faithful") },
		func(c *Catalog) (any, error) { return c.Find(ctx, blocks(7)) },
		func(c *Catalog) (any, error) { return c.Runs(ctx) },
		func(c *Catalog) (any, error) { return c.Stats(ctx) },
		func(c *Catalog) (any, error) { return c.Searched(ctx, c1, "a") },
	}
}

// spoil damages a copy of a file, mostly in the headers and pointers that no checksum covers.
func spoil(sound []byte, random *rand.Rand) (data []byte, how string) {
	const size = 4096
	data = slices.Clone(sound)
	word := func(at int) int { return int(binary.NativeEndian.Uint64(data[at:])) }
	meta := map[bool]int{true: size}[word(size+64) > word(64)]
	pages := word(meta + 56)
	page, within := random.IntN(pages), size
	switch random.IntN(12) {
	case 0:
		n := random.IntN(pages*size) &^ (random.IntN(2) * (size - 1))
		return data[:n], fmt.Sprint("cut at ", n)
	case 1:
		clear(data[page*size:][:size])
		return data, fmt.Sprint("zeroed page ", page)
	case 2:
		other := random.IntN(pages)
		copy(data[page*size:][:size], sound[other*size:])
		return data, fmt.Sprint("page ", other, " over ", page)
	case 3:
		page, within = []int{0, 1, word(meta + 32), word(meta + 32), word(meta + 48), word(meta + 48)}[random.IntN(6)], 80
	case 4, 5: // the low bits of a branch's pointers, which then lead to other sound pages
		root := word(word(meta+32)*size + 32 + len("lifezoo"))
		at := root*size + 24 + 16*random.IntN(int(data[root*size+10]))
		data[at] ^= 1 << random.IntN(7)
		return data, fmt.Sprint("bent the pointer at ", at)
	case 6, 7:
		within = 16
	case 8, 9:
		within = 400
	}
	at, bit := page*size+random.IntN(within), random.IntN(8)
	data[at] ^= 1 << bit
	return data, fmt.Sprintf("flipped bit %d of byte %d of page %d", bit, at%size, page)
}

func TestDamagedCopies(t *testing.T) {
	ctx, original := t.Context(), varied(t)
	for from := uint64(600); from < 660; from += 20 { // so that free pages hold older counts
		original.record(haulOf(c1, "a", from, from+20, 5))
	}
	sound := []byte(original.bytes())
	var want []string
	for _, read := range reads(ctx) {
		want = append(want, text(ok(read(original.Catalog))(t)))
	}
	counts, more := original.counts(), haulOf(c1, "a", 660, 680, 5)
	objects := len(original.list(Query{}))
	after := addCounts(original.counts(), c1, more.Tally)

	random, dir := rand.New(rand.NewPCG(3, 4)), t.TempDir()
	var detected int
	for i := range rounds(*damagedCopies) {
		data, how := spoil(sound, random)
		z := zooAt(t, filepath.Join(dir, "damaged.db"))
		ok(0, os.WriteFile(z.Path, data, 0o666))(t)
		_, fault := z.Check(ctx)
		plain := func(err error) bool {
			if err != nil && (fault == nil || !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrForeign)) {
				t.Fatalf("%s: got %v, where check said %v", how, err, fault)
			}
			return err != nil
		}
		for j, read := range reads(ctx) {
			if got, err := read(z.Catalog); !plain(err) {
				same(t, how, text(got), want[j])
			}
		}
		if plain(fault) {
			if detected++; i%8 == 0 && len(data) > 100_000 {
				trySalvage(t, z, how, counts, objects)
			}
		}
		if fault == nil && i%8 != 0 {
			continue
		}
		if _, err := z.Record(ctx, more); !plain(err) && fault == nil {
			same(t, how, z.counts(), after)
		} else if z.bytes() != string(data) {
			t.Fatalf("%s: the damaged file was written to", how)
		}
	}
	if detected < rounds(*damagedCopies)/3 {
		t.Errorf("only %d copies were damaged where it matters", detected)
	}
}

// trySalvage holds a salvaged catalogue to what Salvage said of it.
func trySalvage(t *testing.T, damaged *zoo, how string, counts map[string]uint64, objects int) {
	saved := zooAt(t, filepath.Join(t.TempDir(), "saved.db"))
	report, err := damaged.Salvage(t.Context(), saved.Path)
	if err != nil || report.Damage == nil {
		t.Fatalf("%s: salvage gave %+v, %v", how, report, err)
	}
	ok(saved.Check(t.Context()))(t)
	if report.Unsure {
		return
	}
	for key, n := range saved.counts() {
		same(t, how+": "+key, n, counts[key])
	}
	if report.Distinct+report.LostObjects < objects || strings.HasPrefix(how, "flipped") && report.Distinct < objects-1 {
		t.Fatalf("%s: of %d objects, salvage gave %+v", how, objects, report)
	}
}

func TestSalvageNamesWhatIsLostAndABackupRestoresIt(t *testing.T) {
	ctx, z, backup := t.Context(), varied(t), filepath.Join(t.TempDir(), "backup.db")
	ok(z.Backup(ctx, backup))(t)
	same(t, "the backup", zooAt(t, backup).dump(), z.dump())
	if _, err := z.Backup(ctx, backup); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second backup: %v", err)
	}

	data := zooAt(t, backup).bytes()
	for _, key := range []string{objectKey("B3/S23", shortCode("xq4_153")), seedKey(c1.String(), "a")} {
		data = strings.ReplaceAll(data, key, key[:len(key)-1]+"?")
	}
	saved := newZoo(t)
	report := ok(zooAt(t, writeFile(t, data)).Salvage(ctx, saved.Path))(t)
	same(t, "the losses", []any{report.LostObjects, report.LostCodes, report.Unsure}, []any{1, []string{"B3/S23 xq4_153"}, false})
	same(t, "the soups", ok(saved.Searched(ctx, c1, "a"))(t), ok(z.Searched(ctx, c1, "a"))(t))
	saved.merge(backup)
	same(t, "the restored catalogue", saved.list(Query{}), z.list(Query{}))
}

func TestSalvageKeepsTheLastCommitOfADamagedMetaPage(t *testing.T) {
	z := varied(t)
	for _, at := range []int{70, 4096 + 70} {
		data := []byte(z.bytes())
		data[at] ^= 1
		saved := newZoo(t)
		ok(zooAt(t, writeFile(t, string(data))).Salvage(t.Context(), saved.Path))(t)
		same(t, "the catalogue", saved.dump(), z.dump())
	}
}

// tamper changes records behind the catalogue's back, with sound checksums.
func tamper(t *testing.T, path string, changes map[string]string) {
	f := ok(store.Open(t.Context(), path, store.Lock{Write: true}))(t)
	defer f.Close()
	ok(0, errors.Join(f.Load(t.Context()), f.Commit(changes)))(t)
}

func TestCheckWorksOutIndexesAndTotals(t *testing.T) {
	sound := varied(t).bytes()
	for name, changes := range map[string]map[string]string{
		"an object missing":  {objectKey("B3/S23", shortCode("xp2_7")): ""},
		"an object garbled":  {objectKey("B3/S23", shortCode("xp2_7")): "\x01"},
		"an index missing":   {labelTable + "B3/S23\x00" + shortCode("xs4_33"): ""},
		"an index too many":  {labelTable + "B3/S23\x00" + shortCode("xp2_7"): "+"},
		"a total wrong":      {soupTotals + c1.String(): total{n: 1}.encode()},
		"a seed's soups too": {seedKey(walled.String(), "a"): "", soupTotals + walled.String(): ""},
	} {
		z := zooAt(t, writeFile(t, sound))
		tamper(t, z.Path, changes)
		if _, err := z.Check(t.Context()); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestForeignAndNewerFilesAreLeftAlone(t *testing.T) {
	newer := writeFile(t, varied(t).bytes())
	tamper(t, newer, map[string]string{"\x00format": "2"})
	other := filepath.Join(t.TempDir(), "other.db")
	db := ok(bolt.Open(other, 0o666, &bolt.Options{NoFreelistSync: true}))(t)
	ok(0, errors.Join(db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte("theirs")); return err }), db.Close()))(t)

	for path, want := range map[string]error{newer: ErrNewer, other: ErrForeign, writeFile(t, ""): ErrForeign, writeFile(t, strings.Repeat("prose\n", 9000)): ErrForeign} {
		ctx, z := t.Context(), zooAt(t, path)
		before, copied := z.bytes(), filepath.Join(t.TempDir(), "copy.db")
		for _, try := range append(reads(ctx),
			func(c *Catalog) (any, error) { return c.Record(ctx, haulOf(c1, "z", 0, 5, 0)) },
			func(c *Catalog) (any, error) { return c.Add(ctx, Key{rule.Life, phantom}) },
			func(c *Catalog) (any, error) { return c.Check(ctx) },
			func(c *Catalog) (any, error) { return c.Backup(ctx, copied) },
			func(c *Catalog) (any, error) { return c.Salvage(ctx, copied) },
		) {
			if _, err := try(z.Catalog); !errors.Is(err, want) || z.bytes() != before || IsCatalog(copied) {
				t.Errorf("got %v, want %v and nothing written", err, want)
			}
		}
	}
}
