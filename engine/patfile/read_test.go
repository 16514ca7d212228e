package patfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

var glider = pattern.FromRows(".o", "..o", "ooo")

func read(text string) (File, error) { return Read(strings.NewReader(text)) }

func readPath(path string) (File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	return Read(bytes.NewReader(text))
}

func universe(t testing.TB, text string) rule.Universe {
	t.Helper()
	u, err := rule.ParseUniverse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func zipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func stepped(f File, generations int) pattern.Pattern {
	for range generations {
		f.Cells = object.Step(f.Universe, f.Cells)
	}
	return f.Cells
}

var gliders = []string{
	"#N glider\n#C $ 3o!\n\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
	"  X=3 Y=3 Rule = \"life\", colour = red\n b o $ 2 b o\n#C aside\n$ 3o",
	"x\u00a0=\u00a03,\ty = 3;\u00a0rule = \n.A$2.A$3A2!",
	"rule = 23/3, y = 99999999999999999999, x = 0\nbx$2by$3z$$!and o more",
	"x = 3, y = 3\nBO$2BO$3O!",
	"x = 3, y = 3, rule = B3/S23History\nBA$DFC$ECA!",
	"#R -1 -1\n#P 4 4\n#Rabbits these are not\nx = 3, y = 3\nbo$2bo$3o!\x1a",
	"#C no header\n2$bz$2bo$3o!",
	"!Name: glider\n!\n.O.\n..O\n! aside\nOOO\n\n",
	"\t.*\n\t..*\n\t***",
	" x\n  x\nxxx\n",
	"#Life 1.05\n#D about\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
	"#P 5 5\n.*\n\n..*\n***\n",
	"#Life 1.06\n0 -1\n 1\t0\n-1, 1\n0 1\n+1 1\n0 1\n",
	"1 0\n2 1\n0 2\n1 2\n2 2\n",
	"[M2] (golly 3.3)\n#G 12\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n5 0 4 0 0\n",
	"[M2]\n#R LifeHistory\n1 0 1 2 4\n1 0 0 3 0\n1 5 1 0 0\n1 1 2 0 0\n2 1 2 3 4\n",
}

func TestEveryWayOfSavingAGlider(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	for name, save := range map[string]func(string) string{
		"plain":    strings.Clone,
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"trailing": strings.NewReplacer("\n", " \t\n").Replace,
		"BOM":      func(text string) string { return "\ufeff\n" + text },
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
		"gzip":     zipped,
	} {
		for _, text := range gliders {
			f, err := read(save(text))
			if err != nil || !f.Cells.AtOrigin().Equal(glider) || f.Universe != (rule.Universe{Rule: rule.Life}) {
				t.Errorf("%s %q: %v, %v", name, text, f, err)
			}
		}
	}
}

func TestDeclaredRule(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1\no!": "",
		".O":               "",
		"x = 1, y = 1, rule = b36s23:t8,9, a = b\no!":   "B36/S23:T8,9",
		"x = 1, y = 1, rule = LifeHistory:P5\nA!":       "B3/S23:P5,5",
		"#r 23/36\nx = 1, y = 1\no!":                    "B36/S23",
		"#r nonsense\nx = 1, y = 1, rule = B2-a/S12\no": "B2-a/S12",
		"!Rule: HighLife\nO":                            "B36/S23",
		"#Life 1.05\n#R 23/36\n*":                       "B36/S23",
		"#Life 1.05\n#N\n*":                             "B3/S23",
		"[M2]\n#R B36/S23\n":                            "B36/S23",
	} {
		if f, err := read(text); err != nil || f.Declared.String() != want {
			t.Errorf("%q: rule %q, %v", text, f.Declared, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "no pattern",
		"#C only a comment\n": "no pattern",
		"\nHello!":            `line 2: "Hello!" is not RLE`,
		"#MCell 4.20\n#L A\n": "MCell",
		"\x7fELF\x02\x00":     "not text",
		"PK\x03\x04":          "zip archive",
		zipped("3o!")[:15]:    "gzip data is damaged",

		"#C\nx = 1, y = 1, rule = WireWorld\nA!":  `line 2: rule "WireWorld"`,
		"x = 1, y = 1, rule = 23/3/3\nA!":         `"23/3/3"`,
		"x = 1, y = 1, rule = B03/S23\no!":        "B0",
		"x = 1, y = 1, rule = B2/S34H\no!":        `"B2/S34H"`,
		"x = 1, y = 1, rule = Life:K4*,3\no!":     "Klein bottle",
		"x = 1, y = 1, rule = R5,C0,M1,S3..5\no!": `"R5,C0,M1,S3..5"`,
		"#r Brain\n#C\nx = 1, y = 1\no!":          `line 1: rule "Brain"`,
		"#Life 1.05\n*\n#R 2/2/3\n":               `line 3: rule "2/2/3"`,
		"[M2]\n#R JvN29\n1 0 0 0 25\n":            `line 2: rule "JvN29"`,

		"x = 3, y = 3, B36/S23\no!":               "line 1: y =",
		"x = 3, y = 3 bo$2bo$3o!":                 "line 1: the header needs a line",
		"x = 3, y = 3\n":                          "cut short",
		"x = 3, y = 3\nbo$2":                      "line 2: the cells end with a count",
		"x = 3, y = 3\r\nbo$\r\n2b?$3o!":          "line 3: unexpected '?'",
		"x = 3, y = 3\n3o\nwhat a nice one!":      "line 3: unexpected",
		"x = 3, y = 3\n3o\nend":                   "run into other text",
		"x = 3, y = 3\n0o!":                       "line 2: a run of 0",
		"x = 3, y = 3\n.AB!":                      `no state "B"`,
		"x = 3, y = 3\n2C!":                       `no state "C"`,
		"x = 3, y = 3\npA!":                       `no state "pA"`,
		"x = 9, y = 1, rule = Life:P8,8\n9o!":     "9x1 does not fit a grid of 8x8",
		"x = 1, y = 1, rule = Life:P8,8\n6o!":     "outside its grid",
		"!Name: a\n.O\n.Q\n":                      "line 3: unexpected 'Q'",
		". O .\n":                                 "line 1: unexpected ' '",
		"..O\n O\n":                               "line 2: this row is not indented",
		"#Life 1.05\n#P one two\n*":               "line 2:",
		"#Life 1.06\n1 2\n3 4 5\n":                "line 3:",
		"#Life 1.06\n1.5 2\n":                     "line 2:",
		"[M2]\n*$\n4 0 0 0 2\n":                   "line 3: node 2 is not defined",
		"[M2]\n*$\n5 0 0 0 1\n":                   "line 3: node 1 is not a quarter",
		"[M2]\n*********$\n":                      "line 2: the leaf is larger",
		"[M2]\n*$\n4 0 0 1\n":                     "line 3:",
		"[M2]\n*$\n4 0 0 0 1\n**$\n":              "cut short",
		"[M2]\n1 0 0 0 2\n":                       "no state 2",
		"[M2]\n*$\n#R B36/S23\n4 0 0 0 1\n#C end": "line 3: the rule must come before",
	} {
		if _, err := read(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// tower is a macrocell file with one leaf, and nodes of the given form up to a level.
func tower(leaf, parts string, top int) string {
	text := "[M2]\n" + leaf + "\n"
	for level := 4; level <= top; level++ {
		text += fmt.Sprintf("%d %s\n", level, strings.ReplaceAll(parts, "n", fmt.Sprint(level-3)))
	}
	return text
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestSmallFilesCostLittleWhateverTheyClaim(t *testing.T) {
	for text, want := range map[string]error{
		"10000001o!":                            errCells,
		strings.Repeat("9999999o$", 9):          errCells,
		"18446744073709551617o!":                errCells,
		tower("********$", "n n n n", 14):       errCells,
		tower("********$", "n n n n", 100):      errCells,
		tower("*$", "n 0 0 0", 40):              errFar,
		tower("*$", "n 0 0 0", 300):             errFar,
		"o18446744073709551617bo!":              errFar,
		"o4294967297$o!":                        errFar,
		"#Life 1.06\n0 9223372036854775807\n":   errFar,
		"#CXRLE Pos=-9223372036854775809,0\no$": errFar,
		tower("$", "n n n n", 100):              nil,
		tower("*$", "n 0 0 0", 30):              nil,
		"o1000000000b1000000000$o!":             nil,
	} {
		var err error
		if cost := allocated(func() { _, err = read(text) }); !errors.Is(err, want) || cost > 4<<20 {
			t.Errorf("%.60q: %v after %d bytes, want %v", text, err, cost, want)
		}
	}
}

func TestFilesAtTheLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("needs 300 MB")
	}
	if f, err := read("10000000o!"); err != nil || len(f.Cells) != MaxCells {
		t.Errorf("%d cells, %v", len(f.Cells), err)
	}
	full := "3o!" + strings.Repeat(" ", MaxText-3)
	if f, err := read(full); err != nil || len(f.Cells) != 3 {
		t.Errorf("%d cells, %v", len(f.Cells), err)
	}
	if _, err := read(zipped(full + " ")); !errors.Is(err, errText) {
		t.Errorf("one byte too many gave %v", err)
	}
}

func TestPatternsMoveToAChosenGrid(t *testing.T) {
	for text, want := range map[string]pattern.Cell{
		"x = 3, y = 3\nbo$2bo$3o!":                   {X: 3, Y: 3},
		"x = 8, y = 8\nbo$2bo$3o!":                   {},
		"#CXRLE Pos=-4,1\nbo$2bo$3o!":                {Y: 5},
		"#CXRLE Pos=100,100\nbo$2bo$3o!":             {X: 3, Y: 3},
		".O......\n..O\nOOO\n.\n.\n.\n.\n........\n": {},
	} {
		f, err := ReadIn(strings.NewReader(text), func(rule.Universe) (rule.Universe, error) { return universe(t, "B36/S23:T8,8"), nil })
		if err != nil || !f.Cells.Equal(glider.Shift(want)) || f.Universe.String() != "B36/S23:T8,8" {
			t.Errorf("%q: %v, %v", text, f, err)
		}
	}
}
