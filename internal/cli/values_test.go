package cli

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

// checkParser requires each text to print as given once parsed, or "" for a refusal.
func checkParser[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		value, err := parse(text)
		got := fmt.Sprint(value)
		if err != nil {
			got = ""
		}
		if got != want {
			t.Errorf("%q gives %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestParseCount(t *testing.T) {
	checkParser(t, parseCount, map[string]string{
		"1000000": "1000000", "1_000_000": "1000000", "1,000,000": "1000000", "1e6": "1000000", "1M": "1000000",
		"010": "10", "0": "0", "2.5k": "2500", "1.1E+3": "1100", "3G": "3000000000", "010k": "10000",
		"18446744073709551615": "18446744073709551615", "18446744073709551616": "", "1e99": "",
		"": "", "-1": "", "1.5": "", "1.000": "", "1,5": "", "1,5M": "", "0x10": "", "1e-3": "", "1.2345k": "", "ten": "",
	})
}

func TestParseRange(t *testing.T) {
	top := fmt.Sprint(uint64(math.MaxUint64))
	for _, thousands := range []bool{false, true} {
		cases := map[string]string{
			"3": "[{3 3}]", "2..8": "[{2 8}]", "3..": "[{3 " + top + "}]", "..8": "[{0 8}]",
			"2,3, 15": "[{2 2} {3 3} {15 15}]", "2..4,1k..1M": "[{2 4} {1000 1000000}]",
			"1,000": "[{1000 1000}]", "1,000..2,500": "[{1000 2500}]", "2,120": "[{2 2} {120 120}]",
			"": "", "..": "", "8..2": "", "2-8": "", "2,": "", "1..2..3": "", "5,1,000": "",
		}
		if thousands {
			cases["2,120"] = "[{2120 2120}]"
		}
		checkParser(t, func(text string) (any, error) { return parseRange(text, thousands) }, cases)
	}
}

func TestParseSizeDensityAndDuration(t *testing.T) {
	checkParser(t, parseSize, map[string]string{"8x16": "{8 16}", "8X8": "{8 8}", "010": "{10 10}", "0x8": "", "8x": "", "-8x8": "", "8x8x8": ""})
	checkParser(t, parseDensity, map[string]string{
		"0.3": "0.3", "30%": "0.3", "24/80": "0.3", "3/80": "0.0375", "0.7%": "0.007", "0": "0", "1": "1",
		"30": "", "-0.1": "", "NaN": "", "0/0": "", "1/0": "", "0,3": "", "101%": "",
	})
	checkParser(t, parseDuration, map[string]string{
		"10m": "10m0s", "1h30m": "1h30m0s", "1.5d": "36h0m0s", "1w": "168h0m0s", "1d2h": "26h0m0s", "200ms": "200ms",
		"10": "", "0s": "", "-1m": "", "1d2": "", "soon": "",
	})
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]time.Time{
		"2027-01-31":           time.Date(2027, 1, 31, 0, 0, 0, 0, time.Local),
		"2027/1/31 18:05":      time.Date(2027, 1, 31, 18, 5, 0, 0, time.Local),
		"2027-01-31T18:05:00Z": time.Date(2027, 1, 31, 18, 5, 0, 0, time.UTC),
		"7d":                   time.Now().Add(-7 * day),
	} {
		if got, err := parseDate(text); err != nil || got.Sub(want).Abs() > time.Minute {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	checkParser(t, parseDate, map[string]string{"01/02/2027": "", "2027-02-30": "", "": ""})
}

func TestRarityText(t *testing.T) {
	for want, c := range map[string][2]uint64{
		"6.8 per soup": {677, 100}, "1 in 2.5 soups": {40, 100}, "1 in 2,500 soups": {4, 10_000}, "1 in 10 soups": {1001, 10_000}, "": {0, 5},
	} {
		if got := rarityText(c[0], c[1]); got != want {
			t.Errorf("%v gives %q, want %q", c, got, want)
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"1,000..2e6", "2.5k", "8x8", "3/80", "30%", "1d2h", "2027-01-31"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := parseCount(text); err == nil {
			if again, err := parseCount(grouped(n)); err != nil || again != n {
				t.Errorf("count %d reads back as %d, %v", n, again, err)
			}
		}
		ranges, _ := parseRange(text, len(text)%2 == 0)
		for _, r := range ranges {
			if r.Min > r.Max {
				t.Errorf("range %v is backwards", r)
			}
		}
		if d, err := parseDensity(text); err == nil && !(d >= 0 && d <= 1) {
			t.Errorf("density %v", d)
		}
		if d, err := parseDuration(text); err == nil && (d <= 0 || strings.HasPrefix(text, "-")) {
			t.Errorf("duration %v", d)
		}
		if s, err := parseSize(text); err == nil && min(s.width, s.height) < 1 {
			t.Errorf("size %v", s)
		}
	})
}
