package haul

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"lifezoo/engine/census"
)

func sample(t testing.TB) (*Haul, string) {
	c, err := census.Parse("B36/S23:T8,9 C1 density=0.3")
	if err != nil {
		t.Fatal(err)
	}
	started := time.Date(2027, 1, 2, 10, 0, 0, 123456789, time.UTC)
	h := &Haul{Census: c, Seed: ` a "sëed" `, Started: started, Ended: started.Add(time.Minute), Tally: &census.Tally{
		Spans:   census.Spans{{From: 0, To: 10}, {From: 20, To: census.MaxIndex}},
		Finds:   map[string]census.Find{"xs4_33": {Count: 1 << 40, Samples: []uint64{0, 3, 25}}, "unsettled": {Count: 1, Samples: []uint64{9}}},
		Longest: []census.Lifespan{{Soup: 3, Generations: 1103}, {Soup: 1, Generations: 0}},
	}}
	var out strings.Builder
	if err := Write(&out, h); err != nil {
		t.Fatal(err)
	}
	return h, out.String()
}

func sampleLog(t testing.TB) string {
	data, err := os.ReadFile("testdata/apgsearch-haul.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(text string) (*Haul, error) { return Read(strings.NewReader(text)) }

func TestHoweverItIsSaved(t *testing.T) {
	want, native := sample(t)
	log := sampleLog(t)
	wantLog, err := read(log)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]*Haul{native: want, log: wantLog, strings.TrimPrefix(log, "testing\n"): wantLog} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for i, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\uFEFF" + text, wide, strings.TrimSpace(text), strings.ReplaceAll(text, "\n", " \n\n")} {
			if got, err := read(saved); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("form %d of %.20q: got %+v, %v", i, text, got, err)
			}
		}
	}
}

func TestEveryCutAndEditOfAHaulShows(t *testing.T) {
	_, text := sample(t)
	for i := range len(text) - 1 {
		edited := []byte(text)
		edited[i] ^= 1
		for _, bad := range []string{text[:i], string(edited), text[:i] + text[i+1:]} {
			if _, err := read(bad); err == nil {
				t.Fatalf("accepted %q", bad)
			}
		}
	}
	for bad, want := range map[string]string{
		text[:200]: "cut off", strings.Replace(text, "1103", "1104", 1): "edited", text + text: "of its own",
		strings.Replace(text, "haul 1", "haul 2", 1): "newer",
	} {
		if _, err := read(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLog(t *testing.T) {
	text := strings.NewReplacer("440133", "440136", "xs9_4aar 4\n", "xs9_4aar 4\nzz_LINEAR 2\nmethuselah_25k 1\n",
		"xs9_4aar 11997", "zz_LINEAR 9 7\nxs9_4aar 11997").Replace(sampleLog(t))
	h, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	got := []any{h.Imported, h.Census, h.Seed, h.Tally.Spans, h.Tally.Objects(), h.Tally.Finds["xs10_69ar"], h.Others}
	want := []any{true, census.Default(), "k_example23456", census.Range(0, 20000), uint64(440133), census.Find{Count: 2, Samples: []uint64{926, 1201}},
		[]Other{{"methuselah_25k", 1, nil}, {"zz_LINEAR", 2, []uint64{7, 9}}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestBadLogs(t *testing.T) {
	text := sampleLog(t)
	for _, c := range [][3]string{
		{"@SYMMETRY C1", "@SYMMETRY G1", `symmetry "G1"`}, {"b3s23", "b03s23", "B0"}, {"k_example", "k_exampel", "@MD5"},
		{"xs4_33 135949", "xs4_33 135948", "@NUM_OBJECTS says"}, {"xs4_33 135949", "xs4_33 -1", "line 11"},
		{"xs6_bd 13", "xs4_33 13", "twice"}, {"xs6_bd", "xs6_b!", "not an object's code"}, {"@NUM_SOUPS 20000\n", "", "no @NUM_SOUPS"},
		{"8289\n", "8289\n" + text, "no count"},
	} {
		if _, err := read(strings.ReplaceAll(text, c[0], c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %.40q: got %v, want %q", c[1], err, c[2])
		}
	}
	// Only a cut at the end of a line of samples, or within the last, can go unseen.
	samples, last := strings.Index(text, samplesHeader), strings.LastIndex(text, "xs10_178kk8")
	for i := range last - 1 {
		if _, err := read(text[:i]); err == nil && (i <= samples || text[i-1] != '\n') {
			t.Fatalf("accepted a log cut after %q", text[max(0, i-30):i])
		}
	}
	for _, foreign := range []string{"", "prose\nand more", strings.Repeat("x", maxLine+1)} {
		if _, err := read(foreign); !errors.Is(err, ErrFormat) {
			t.Errorf("%.20q: %v", foreign, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, native := sample(f)
	f.Add(native, true)
	f.Add("@ROOT a\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS 2\n@NUM_OBJECTS 4\n@CENSUS TABLE\nxs4_33 3\nov_p46 1\n@SAMPLE_SOUPIDS\nxs4_33 1 0\n", false)
	f.Fuzz(func(t *testing.T, text string, resign bool) {
		if body, _, ok := strings.Cut(text, "sha256"); ok && resign { // to get past the checksum
			text = fmt.Sprintf("%ssha256 %x\n", body, sha256.Sum256([]byte(body)))
		}
		h, err := read(text)
		if err != nil {
			return
		}
		h.Imported = false
		h.Started, h.Ended = time.Unix(1, 0), time.Unix(2, 0)
		var first, second bytes.Buffer
		if err := Write(&first, h); err != nil {
			t.Fatal(err)
		}
		if h, err = read(first.String()); err != nil || Write(&second, h) != nil || first.String() != second.String() {
			t.Fatalf("%q does not read back: %v", &first, err)
		}
	})
}
