package cli

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/internal/safetext"
)

func checkCommand(e *env) *cli.Command {
	var salvage, format string
	return &cli.Command{
		Name: "check", Category: keeping,
		Usage: "verify the whole catalogue, or salvage a damaged one",
		Description: `Verifies every page, checksum, index and total, and exits with 1 if any is wrong.
			It never changes the catalogue, and a search may go on meanwhile.`,
		UsageText: `lifezoo check
lifezoo check --salvage rescued.db`,
		Flags: []cli.Flag{
			fileFlag("salvage", "copy all that is sound into a new catalogue `FILE`, and say what was not", &salvage),
			formatFlag(&format, formatTable, formatJSON),
		},
		Action: func(*cli.Context) error {
			if salvage != "" {
				return e.salvage(salvage, format)
			}
			return e.check(format)
		},
	}
}

// contentsRecord is what check and backup say of a file.
type contentsRecord struct {
	File     string `json:"file"`
	Distinct int    `json:"distinct"`
	Objects  uint64 `json:"objects"`
	Soups    uint64 `json:"soups"`
	Runs     int    `json:"runs"`
	Censuses int    `json:"censuses"`
	Bytes    int64  `json:"bytes"`
}

func newContentsRecord(path string, c catalog.Contents) contentsRecord {
	return contentsRecord{path, c.Distinct, c.Objects, c.Soups, c.Runs, c.Censuses, c.Bytes}
}

// printContents says what a file holds, after a heading with a %s for its name.
func (e *env) printContents(heading, path string, c catalog.Contents, format string) error {
	if format == formatJSON {
		return writeJSON(e.stdout, newContentsRecord(path, c))
	}
	e.printf("%s\n%s from %s in %s; %s.\n", fmt.Sprintf(heading, safetext.Line(path)),
		counted(c.Distinct, "distinct object"), counted(c.Soups, "soup"), counted(c.Runs, "run"), humanize.Bytes(uint64(c.Bytes)))
	return nil
}

func (e *env) check(format string) error {
	contents, err := e.catalogue().Check(e.ctx)
	if err != nil {
		return err
	}
	return e.printContents("%s is sound.", e.dbPath(), contents, format)
}

func (e *env) salvage(path, format string) error {
	s, err := e.catalogue().Salvage(e.ctx, path)
	if err != nil {
		return err
	}
	if format == formatJSON {
		record := struct {
			contentsRecord
			Damage      *string  `json:"damage"`
			Unsure      bool     `json:"unsure"`
			LostObjects int      `json:"lost_objects"`
			LostCodes   []string `json:"lost_codes"`
			LostRuns    int      `json:"lost_runs"`
		}{newContentsRecord(path, s.Contents), nil, s.Unsure, s.LostObjects, orEmpty(s.LostCodes), s.LostRuns}
		if s.Damage != nil {
			record.Damage = new(s.Damage.Error())
		}
		return writeJSON(e.stdout, record)
	}
	if err := e.printContents("Salvaged into %s.", path, s.Contents, format); err != nil {
		return err
	}
	e.printLosses(s)
	return nil
}

func (e *env) printLosses(s catalog.Salvaged) {
	if s.Damage == nil {
		e.printf("Every record was sound, and none was lost.\n")
		return
	}
	e.printf("In the old file, %s.\n", safetext.Line(s.Damage.Error()))
	if s.LostObjects+s.LostRuns == 0 {
		e.printf("What is left of its indexes and totals shows no object or run to be lost.\n")
	}
	if s.LostRuns > 0 {
		e.printf("Lost: the date and speed of %s, but not what was found.\n", counted(s.LostRuns, "run"))
	}
	if s.LostObjects > 0 {
		e.printf("Lost, with counts and labels: %s.\n", counted(s.LostObjects, "object"))
		for _, code := range s.LostCodes {
			e.printf("  %s\n", safetext.Line(code))
		}
		if more := s.LostObjects - len(s.LostCodes); more > 0 {
			e.printf("  … and %s more\n", grouped(more))
		}
	}
	if s.Unsure {
		e.printf("The damage hides which pages were in use, so more may be lost, and some\nrecords may be from an earlier commit.\n")
	}
}
