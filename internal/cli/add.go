package cli

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/search/ash"
)

func addCommand(e *env) *cli.Command {
	var o identifyOptions
	return &cli.Command{
		Name: "add", Category: finding, ArgsUsage: "PATTERN...",
		Usage: "record a pattern's objects as added by hand",
		Description: `Records the objects that each pattern is made of or settles into. No census's counts change.
			If one pattern cannot be read or does not settle, nothing is added.` + patternHelp,
		UsageText: `lifezoo add copperhead "Kok's galaxy"
lifezoo add collection/*.rle`,
		Flags: o.flags(),
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, many)
			if err != nil {
				return err
			}
			return e.add(&o, args)
		},
	}
}

func (e *env) add(o *identifyOptions, args []string) error {
	keys, err := e.objectsOf(args, &o.census)
	if err != nil {
		return err
	}
	fresh := map[catalog.Key]bool{}
	if len(keys) > 0 {
		added, err := e.catalogue().Add(e.ctx, keys...)
		if err != nil {
			return err
		}
		for _, key := range added {
			fresh[key] = true
		}
	}
	entries, err := e.entriesOf(keys)
	if err != nil {
		return err
	}
	return e.printAdded(mapped(entries, func(entry *catalog.Object) addedRecord {
		return addedRecord{newRecord(entry), fresh[catalog.Key{Rule: entry.Rule, Code: entry.Code}]}
	}), len(fresh), o.format)
}

// objectsOf returns the distinct objects that the patterns end as.
func (e *env) objectsOf(args []string, flags *censusFlags) (keys []catalog.Key, err error) {
	seen := map[catalog.Key]bool{}
	for _, arg := range args {
		f, err := e.readPattern(arg, flags)
		if err != nil {
			return nil, err
		}
		fate, err := ash.Identify(e.ctx, e.kernel, f.Universe, f.Cells, flags.limits)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", shortCode(inputName(arg)), err)
		}
		if len(fate.Objects) == 0 {
			e.notice("%s leaves no objects.", inputName(arg))
		}
		for _, c := range fate.Objects {
			if c.Code == object.UnsettledCode {
				return nil, fmt.Errorf("nothing was added: %s is %s", inputName(arg), unsettledText(fate))
			}
			if key := (catalog.Key{Rule: f.Universe.Rule, Code: c.Code}); !seen[key] {
				seen[key], keys = true, append(keys, key)
			}
		}
	}
	return keys, nil
}

// entriesOf returns an entry for each key: the catalogue's, or else a bare one.
func (e *env) entriesOf(keys []catalog.Key) (entries []*catalog.Object, err error) {
	codes := map[rule.Rule][]string{}
	for _, key := range keys {
		codes[key.Rule] = append(codes[key.Rule], key.Code)
	}
	held := map[rule.Rule]map[string]*catalog.Object{}
	for r := range codes {
		if held[r], err = e.catalogue().Lookup(e.ctx, r, codes[r]...); err != nil {
			return nil, err
		}
	}
	return mapped(keys, func(key catalog.Key) *catalog.Object {
		return cmp.Or(held[key.Rule][key.Code], &catalog.Object{Rule: key.Rule, Code: key.Code})
	}), nil
}

type addedRecord struct {
	record
	New bool `json:"new"`
}

func (e *env) printAdded(records []addedRecord, fresh int, format string) error {
	switch format {
	case formatJSON:
		return writeJSON(e.stdout, records)
	case formatCSV:
		rows := newCSV(e.stdout, append([]string{"new"}, recordHeader...)...)
		for _, r := range records {
			if err := rows.add(append([]any{r.New}, r.fields()...)...); err != nil {
				return err
			}
		}
		return rows.close()
	}
	if len(records) == 0 {
		return nil
	}
	t := newTable(codeColumn("Code"), textColumn("Name"), textColumn("Rule"), textColumn("Kind").ifRoom(), textColumn("Status"))
	for _, r := range records[:min(len(records), tableRows)] {
		status := "already held"
		if r.New {
			status = "new"
		}
		t.add(r.Code, r.Name, r.Rule, r.Kind, status)
	}
	if err := e.printTable(t); err != nil {
		return err
	}
	if more := len(records) - tableRows; more > 0 {
		e.printf("… and %s more\n", grouped(more))
	}
	e.printf("\nAdded %s by hand; %s new to the catalogue.\n", counted(len(records), "object"), grouped(fresh))
	return nil
}
