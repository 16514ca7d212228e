//go:build unix

// Command bench times whole lifezoo processes, in turn with their peers, and
// prints the table in docs/speed.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
)

var (
	lifezoo = flag.String("lifezoo", "./lifezoo", "the `binary` to time")
	apgluxe = flag.String("apgluxe", "", "an apgluxe `binary`, or a folder of them built for different censuses")
	rounds  = flag.Int("rounds", 3, "times to run each side")
	only    = flag.String("only", "", "time just the rows that match this `expression`")
)

// race is one row of the table. Each side gets enough soups for a few seconds.
type race struct {
	name      string
	ours      side
	peer      string // as apgluxe names its census
	peerSoups int
	base      side // when the peer is not apgluxe
	baseName  string
}

// side runs once, in a fresh folder.
type side func(dir string) (result, error)

type result struct {
	perSecond float64
	megabytes int
}

var races = []race{
	{name: "B3/S23 C1", ours: search(400_000, ""), peer: "b3s23/C1", peerSoups: 80_000},
	{name: "B3/S23 C1, AVX2", ours: search(200_000, "avx2"), peer: "b3s23/C1", peerSoups: 80_000},
	{name: "B3/S23 C1, pure Go", ours: search(50_000, "go"), peer: "b3s23/C1", peerSoups: 80_000},
	{name: "B3/S23 D2_+1", ours: search(300_000, "", "--symmetry", "D2_+1"), peer: "b3s23/D2_+1", peerSoups: 60_000},
	{name: "B3/S23 C2_4", ours: search(200_000, "", "--symmetry", "C2_4"), peer: "b3s23/C2_4", peerSoups: 50_000},
	{name: "B3/S23 D8_1", ours: search(200_000, "", "--symmetry", "D8_1"), peer: "b3s23/D8_1", peerSoups: 50_000},
	{name: "B3678/S34678", ours: search(1_000_000, "", "--rule", "B3678/S34678"), peer: "b3678s34678/C1", peerSoups: 80_000},
	{name: "B3/S2-i34q", ours: search(50_000, "", "--rule", "B3/S2-i34q"), peer: "b3s2-i34q/C1", peerSoups: 3000},
	{name: "B2-a/S12", ours: search(50_000, "", "--rule", "B2-a/S12"), peer: "b2-as12/C1", peerSoups: 3000},
	{name: "B36/S23", ours: search(50_000, "", "--rule", "B36/S23"), peer: "b36s23/C1", peerSoups: 1000},
	{name: "8x8 with walls", ours: search(80_000_000, "", "--grid", "8x8"), base: plainLoop(30_000_000), baseName: "a plain loop"},
	{name: "B3/S23 C1, two workers", ours: search(800_000, "", "--workers", "2"), base: search(400_000, ""), baseName: "one worker"},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	peers, err := findPeers(*apgluxe)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| census | soups/s | MB | against | its soups/s | ratio |\n|---|--:|--:|---|--:|--:|")
	for _, r := range races {
		if binary, ok := peers[r.peer]; ok {
			r.base, r.baseName = peerSearch(binary, r.peerSoups), "apgluxe"
		}
		if !chosen.MatchString(r.name) {
			continue
		}
		cells, err := r.run()
		if err != nil {
			log.Printf("%s: %v", r.name, err) // most likely a kernel that this processor lacks
			continue
		}
		fmt.Println("| " + strings.Join(cells, " | ") + " |")
	}
}

// run alternates the two sides, so that a slow spell of the machine falls on
// both. It adds up their times: a median would leave out the rare soups that take longest.
func (r race) run() ([]string, error) {
	var seconds [2]float64 // for a soup
	megabytes := 0
	for range *rounds {
		for i, s := range []side{r.ours, r.base} {
			if s == nil {
				continue
			}
			got, err := inFreshFolder(s)
			if err != nil {
				return nil, err
			}
			if seconds[i] += 1 / got.perSecond / float64(*rounds); i == 0 {
				megabytes = max(megabytes, got.megabytes)
			}
		}
	}
	ours := 1 / seconds[0]
	cells := []string{r.name, rounded(ours), fmt.Sprint(megabytes)}
	if r.base == nil {
		return append(cells, "", "", ""), nil
	}
	theirs := 1 / seconds[1]
	return append(cells, r.baseName, rounded(theirs), fmt.Sprintf("%.2f", ours/theirs)), nil
}

func inFreshFolder(s side) (result, error) {
	dir, err := os.MkdirTemp("", "lifezoo-bench")
	if err != nil {
		return result{}, err
	}
	defer os.RemoveAll(dir)
	return s(dir)
}

// rounded keeps three figures.
func rounded(n float64) string {
	unit := 1.0
	for n/unit >= 1000 {
		unit *= 10
	}
	return humanize.Comma(int64(n/unit+0.5) * int64(unit))
}
