package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/internal/atomicfile"
)

// checkpointEvery is how often a haul is written while its search goes on.
const checkpointEvery = 30 * time.Second

// unsaved is soups that are not yet where they belong.
type unsaved struct {
	pending haul.Haul
	beside  string // where they belong

	rescue  string // a haul that holds them meanwhile, or ""
	rescued time.Time
}

func (u *unsaved) hold(tally *census.Tally) {
	if len(tally.Spans) > 0 {
		u.pending.Tally.Add(tally)
		u.pending.Ended = time.Now()
	}
}

// write writes a haul even after an interrupt, which is when it matters most.
func (u *unsaved) write(path string) error {
	return atomicfile.Write(context.Background(), path, func(w io.Writer) error { return haul.Write(w, &u.pending) })
}

// writeRescue writes a haul in the first folder that takes it.
func (u *unsaved) writeRescue() (err error) {
	name := filepath.Base(u.rescue)
	if u.rescue == "" {
		name = "lifezoo-" + time.Now().Format("20060102-150405-") + rand.Text()[:4] + ".haul"
	}
	home, _ := os.UserHomeDir() // without one, the current folder is tried twice
	dirs := []string{filepath.Dir(u.beside), ".", home, os.TempDir()}
	if atomicfile.IsStream(u.beside) {
		dirs = dirs[1:]
	}
	for _, dir := range dirs {
		var path string
		if path, err = filepath.Abs(filepath.Join(dir, name)); err == nil {
			err = u.write(path)
		}
		if err == nil {
			if u.rescue != path {
				u.dropRescue()
			}
			u.rescue = path
			break
		}
	}
	u.rescued = time.Now()
	return err
}

func (u *unsaved) dropRescue() {
	if u.rescue != "" {
		os.Remove(u.rescue) // if it stays, merging it does no harm
	}
	u.rescue, u.rescued = "", time.Time{}
}

// lastResort saves the soups anywhere, and returns the error that says where.
// It wraps nothing, since exitCode would take a closed pipe for a success.
func (u *unsaved) lastResort(e *env, cause error) error {
	spans := u.pending.Tally.Spans
	lost := fmt.Sprintf("cannot record %s: %v", counted(spans.Count(), "soup"), cause)
	if err := u.writeRescue(); err != nil {
		again := searchAgainCommand(u.pending.Census, u.pending.Seed, census.Span{From: spans[0].From, To: spans[len(spans)-1].To})
		return fmt.Errorf("%s\nno folder takes a haul either; search them again with: %s", lost, again)
	}
	merge := []string{"merge", u.rescue}
	if e.db != "" {
		merge = append(merge, "--db", e.db)
	}
	return fmt.Errorf("%s\nthey are safe in a haul; add it with: %s", lost, shellCommand(merge...))
}

// haulKeeper gathers a whole search in a haul file. If the file already holds
// soups of the same seed, as it does for a requeued task, it keeps those too.
type haulKeeper struct {
	*env
	unsaved
	path    string
	written time.Time
	changed bool
}

// toStdout reports whether a path is a name for the standard output.
func toStdout(path string) bool { return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" }

func (k *haulKeeper) stream() bool { return k.path == "-" || atomicfile.IsStream(k.path) }

func (k *haulKeeper) open(run haul.Haul) (census.Spans, error) {
	k.pending, k.beside, k.written = run, k.path, run.Started
	if err := k.checkOut(k.path); err != nil || k.stream() {
		return nil, err
	}
	old, err := haul.ReadFile(k.path)
	damage, damaged := errors.AsType[*haul.DamageError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, haul.ErrFormat):
		return nil, nil
	case damaged && damage.Census == run.Census && damage.Seed == run.Seed: // searching again is how it is mended
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%s may hold another search (%w); choose another name, or remove it", k.path, err)
	case old.Imported || old.Census != run.Census || old.Seed != run.Seed:
		return nil, fmt.Errorf("%s holds another search (%s, seed %s); choose another name, or merge it and remove it", k.path, old.Census, old.Seed)
	}
	k.pending = *old
	return old.Tally.Spans, nil
}

func (k *haulKeeper) take(tally *census.Tally) catalog.Gain {
	k.hold(tally)
	k.changed = k.changed || len(tally.Spans) > 0
	return catalog.Gain{Soups: tally.Spans.Count(), Objects: tally.Objects()}
}

func (k *haulKeeper) keep(tally *census.Tally, p *progress) (catalog.Gain, error) {
	gain := k.take(tally)
	if k.changed && time.Since(k.written) >= checkpointEvery && !k.stream() {
		err := k.write(k.path)
		if err != nil {
			p.say("The search goes on and will try again, but %v", err)
		}
		k.written, k.changed = time.Now(), err != nil
	}
	return gain, nil
}

func (k *haulKeeper) close(tally *census.Tally, _ *progress) (gain catalog.Gain, err error) {
	switch gain = k.take(tally); {
	case !k.changed:
	case toStdout(k.path):
		err = buffered(k.stdout, func(w io.Writer) error { return haul.Write(w, &k.pending) })
	default:
		err = k.write(k.path)
	}
	if err != nil {
		err = k.lastResort(k.env, err)
	}
	return gain, err
}
