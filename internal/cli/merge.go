package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
)

func mergeCommand(e *env) *cli.Command {
	var format string
	return &cli.Command{
		Name: "merge", Category: keeping, ArgsUsage: "FILE…",
		Usage: "add other catalogues, lifezoo hauls and apgsearch logs",
		Description: `Adds each file, or every file under a folder, whole or not at all. No soup is
			counted twice: where only some of a file's soups are known, the overlap is searched again.
			The order does not matter, and merging a file again changes nothing. A bad file is
			reported and does not stop the others.`,
		UsageText: `lifezoo merge laptop.db
lifezoo merge hauls/
lifezoo merge apgmera/logs/log.*.txt`,
		Flags:  []cli.Flag{formatFlag(&format, formatTable, formatJSON)},
		Action: func(c *cli.Context) error { return e.merge(c.Args().Slice(), format) },
	}
}

type mergeRecord struct {
	Soups   uint64         `json:"soups"`
	Skipped uint64         `json:"skipped"`
	Objects uint64         `json:"objects"`
	New     int            `json:"new"`
	Files   []mergedRecord `json:"files"`
}

type mergedRecord struct {
	File    string         `json:"file"`
	Format  catalog.Format `json:"format,omitempty"`
	Soups   uint64         `json:"soups"`
	Skipped uint64         `json:"skipped"`
	Objects uint64         `json:"objects"`
	New     int            `json:"new"`
	Others  []haul.Other   `json:"others,omitempty"`
	Error   string         `json:"error,omitempty"`
}

func (e *env) merge(args []string, format string) error {
	if len(args) == 0 {
		return usagef("merge needs a FILE or a folder")
	}
	paths, inFolder, err := filesUnder(args)
	if err != nil {
		return err
	}
	// A haul is read into memory, and the collector would otherwise let a huge one take twice its size.
	const softLimit = 400 << 20
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), softLimit)))

	all := mergeRecord{Files: []mergedRecord{}}
	var refused []error
	var remarked []catalog.Merged
	err = e.mergingCatalogue().Merge(e.ctx, paths, func(m catalog.Merged) {
		file := mergedRecord{File: m.Path, Format: m.Format, Soups: m.Soups, Skipped: m.Skipped, Objects: m.Objects, New: m.Distinct}
		switch ending := filepath.Ext(m.Path); {
		case errors.Is(m.Err, haul.ErrFormat) && inFolder[m.Path] && ending != ".haul" && ending != ".db":
			e.notice("Passed over %v.", m.Err) // such as a job's output
			return
		case m.Err != nil:
			file.Error, refused = m.Err.Error(), append(refused, m.Err)
		case m.Haul != nil && len(m.Haul.Others) > 0:
			file.Others, remarked = m.Haul.Others, append(remarked, m)
		}
		all.Files = append(all.Files, file)
		all.Soups, all.Skipped, all.Objects, all.New = all.Soups+m.Soups, all.Skipped+m.Skipped, all.Objects+m.Objects, all.New+m.Distinct
	})
	switch merged := len(all.Files) - len(refused); {
	case err == nil && len(all.Files) == 0:
		return fmt.Errorf("there is no haul, log or catalogue in %s", strings.Join(args, " or "))
	case format == formatJSON:
		err = errors.Join(err, writeJSON(e.stdout, all))
	case merged > 0:
		e.printMerged(all, merged)
		e.noticeOthers(remarked)
	}
	if err == nil && len(all.Files) == 1 && len(refused) == 1 {
		return refused[0]
	}
	for _, why := range refused {
		e.notice("Not merged: %v", why)
	}
	if err == nil && len(refused) > 0 {
		err = fmt.Errorf("%s of %s left out; merging the others again does no harm", grouped(len(refused)), counted(len(all.Files), "file"))
	}
	return err
}

// mergingCatalogue is the catalogue, with a notice before a search that will take a while.
func (e *env) mergingCatalogue() *catalog.Catalog {
	const noticeable = 50_000
	zoo := e.catalogueAt(e.dbPath())
	search := zoo.Search
	zoo.Search = func(ctx context.Context, c census.Census, seed string, spans census.Spans) (*census.Tally, error) {
		if spans.Count() >= noticeable {
			e.notice("Searching %s of seed %s again to settle an overlap…", counted(spans.Count(), "soup"), seed)
		}
		return search(ctx, c, seed, spans)
	}
	return zoo
}

// filesUnder replaces each folder by the files under it, except hidden ones such as a haul being written.
func filesUnder(args []string) (paths []string, inFolder map[string]bool, err error) {
	inFolder = map[string]bool{}
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		err := fs.WalkDir(os.DirFS(arg), ".", func(name string, entry fs.DirEntry, err error) error {
			hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
			if err == nil && hidden && entry.IsDir() {
				return fs.SkipDir
			}
			path := filepath.Join(arg, filepath.FromSlash(name))
			if info, broken := os.Stat(path); !hidden && (broken != nil || info.Mode().IsRegular()) {
				paths, inFolder[path] = append(paths, path), !slices.Contains(args, path)
			}
			return err
		})
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", arg, err)
		}
	}
	return paths, inFolder, nil
}

func (e *env) printMerged(all mergeRecord, files int) {
	e.printf("Merged %s: %s, %s, %s.\n", counted(files, "file"), counted(all.Soups, "new soup"), counted(all.Objects, "object"), counted(all.New, "new kind"))
	if all.Skipped > 0 {
		e.printf("Already recorded, and not counted again: %s.\n", counted(all.Skipped, "soup"))
	}
}

// noticeOthers points to the soups behind the entries of logs that name no object, since they are often the best.
func (e *env) noticeOthers(logs []catalog.Merged) {
	const shown = 10
	if len(logs) == 0 {
		return
	}
	e.notice("These entries name no object, so they are kept with their runs ('lifezoo runs --format json') and not counted:")
	n := 0
	for _, log := range logs {
		for _, other := range log.Haul.Others {
			replay := ""
			if len(other.Samples) > 0 {
				replay = ": " + replayCommand(log.Haul.Census, census.SoupName(log.Haul.Seed, other.Samples[0]))
			}
			if n++; n <= shown {
				e.notice("  %.60s × %s%s", other.Name, grouped(other.Count), replay)
			}
		}
	}
	if n > shown {
		e.notice("  … and %s more", grouped(n-shown))
	}
}
