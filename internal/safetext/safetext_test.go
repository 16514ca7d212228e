package safetext

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestKnownCases(t *testing.T) {
	for _, c := range []struct{ in, line, cell string }{
		{"bi-block 点滅器 👩‍🔬", "bi-block 点滅器 👩‍🔬", "bi-block 点滅器 👩‍🔬"},
		{"a\x1b[2Jb\u009b\u202e\x7f", `a\x1b[2Jb\u009b\u202e\x7f`, `a\x1b[2Jb\u009b\u202e\x7f`},
		{"one\r\ntwo\tthree", "one  two three", "one\ntwo three"},
		{"bad\xff", "bad\uFFFD", "bad\uFFFD"},
		{"=1+1", "=1+1", "'=1+1"},
		{"\t@SUM(A1)", " @SUM(A1)", "' @SUM(A1)"},
		{"-2", "-2", "'-2"},
		{"+2", "+2", "'+2"},
		{"", "", ""},
	} {
		if got := Line(c.in); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.line)
		}
		if got := Cell(c.in); got != c.cell {
			t.Errorf("Cell(%q) = %q, want %q", c.in, got, c.cell)
		}
	}
}

func TestNothingActsAndJSONKeepsItsValue(t *testing.T) {
	runes := rapid.SampledFrom([]rune("ab\\\"\n\r\x00\x1b\x7f\u0085\u009b\u2028\u202e\u2066é"))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(runes).Draw(t, "text")
		document, _ := json.Marshal(text)
		document = JSON(document)
		if strings.ContainsFunc(Line(text)+string(document), acts) {
			t.Fatalf("%q or %q still acts", Line(text), document)
		}
		var back string
		if err := json.Unmarshal(document, &back); err != nil || back != text {
			t.Fatalf("came back as %q, %v", back, err)
		}
	})
}
