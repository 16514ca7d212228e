package haul

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifezoo/engine/census"
)

const (
	magic   = "lifezoo haul "
	version = "1"
)

// DamageError says that a lifezoo haul fails its checksum, and which search it claims to hold.
type DamageError struct {
	Census census.Census
	Seed   string
	cause  string
}

func (e *DamageError) Error() string { return e.cause }

// Write writes h in lifezoo's format. An imported haul has no such form.
func Write(w io.Writer, h *Haul) error {
	if h.Imported {
		return errors.New("an apgsearch log cannot be written as a lifezoo haul")
	}
	sum := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(w, sum))
	fmt.Fprintf(out, "%s%s\ncensus %s\nseed %q\n", magic, version, h.Census, h.Seed)
	fmt.Fprintf(out, "started %s\nended %s\n", h.Started.UTC().Format(time.RFC3339Nano), h.Ended.UTC().Format(time.RFC3339Nano))
	for _, span := range h.Tally.Spans {
		fmt.Fprintf(out, "soups %d %d\n", span.From, span.To-1)
	}
	for _, l := range h.Tally.Longest {
		fmt.Fprintf(out, "longest %d %d\n", l.Soup, l.Generations)
	}
	finds := h.Tally.Finds
	for _, code := range slices.SortedFunc(maps.Keys(finds), func(a, b string) int {
		return cmp.Or(cmp.Compare(finds[b].Count, finds[a].Count), cmp.Compare(a, b))
	}) {
		fmt.Fprintf(out, "object %s %d", code, finds[code].Count)
		for _, index := range finds[code].Samples {
			fmt.Fprintf(out, " %d", index)
		}
		fmt.Fprintln(out)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "sha256 %x\n", sum.Sum(nil))
	return err
}

// native reads a lifezoo haul, whose first line is in.text.
func (in *lines) native() (*Haul, error) {
	if v := in.text[len(magic):]; v != version {
		return nil, fmt.Errorf("the haul has format %.20q and this lifezoo reads format %s: it is damaged, or needs a newer lifezoo", v, version)
	}
	h := &Haul{Tally: &census.Tally{Finds: map[string]census.Find{}}}
	sum := sha256.New()
	fmt.Fprintln(sum, in.text)
	var bad error // held back, because a cut or an edit is the likelier cause
	for in.next() && firstWord(in.text) != "sha256" {
		fmt.Fprintln(sum, in.text)
		if err := h.set(cut(in.text)); err != nil && bad == nil {
			bad = in.errorf("%w", err)
		}
	}
	switch _, stated := cut(in.text); {
	case len(stated) < 2*sha256.Size:
		return nil, &DamageError{h.Census, h.Seed, "the haul is cut off: it does not end with its checksum"}
	case stated != fmt.Sprintf("%x", sum.Sum(nil)):
		return nil, &DamageError{h.Census, h.Seed, "the haul has been edited or damaged: its checksum does not match"}
	case bad != nil:
		return nil, bad
	case in.next():
		return nil, in.errorf("text follows the haul's checksum: keep each haul in a file of its own")
	case h.Census == census.Census{} || h.Started.IsZero() || h.Ended.IsZero():
		return nil, errors.New("the haul lacks its census or its times")
	}
	return h, nil
}

func (h *Haul) set(key, value string) (err error) {
	switch key {
	case "census":
		h.Census, err = census.Parse(value)
	case "seed":
		h.Seed, err = strconv.Unquote(value)
	case "started":
		h.Started, err = time.Parse(time.RFC3339Nano, value)
	case "ended":
		h.Ended, err = time.Parse(time.RFC3339Nano, value)
	default:
		err = count(h.Tally, key, value)
	}
	return err
}

// count adds a line of figures to t.
func count(t *census.Tally, key, value string) error {
	var code string
	if key == "object" {
		code, value = cut(value)
	}
	n, err := numbers(value)
	_, repeated := t.Finds[code]
	switch {
	case err != nil:
		return err
	case key == "object" && len(n) > 0 && !repeated:
		t.Finds[strings.Clone(code)] = census.Find{Count: n[0], Samples: n[1:]}
	case key == "soups" && len(n) == 2 && n[0] <= n[1] && (t.Spans == nil || n[0] > t.Spans[len(t.Spans)-1].To):
		t.Spans = append(t.Spans, census.Span{From: n[0], To: n[1] + 1})
	case key == "longest" && len(n) == 2 && n[1] <= census.MaxGenerations && len(t.Longest) < census.MaxLongest:
		t.Longest = append(t.Longest, census.Lifespan{Soup: n[0], Generations: int(n[1])})
	default:
		return fmt.Errorf("cannot read this %.40q line", key)
	}
	return nil
}
