package cli

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"
)

// identifyOptions are the flags of identify and add.
type identifyOptions struct {
	census censusFlags
	format string
}

func (o *identifyOptions) flags() []cli.Flag {
	return append(o.census.flags(slices.Concat(universeFlags, limitFlags)...), formatFlag(&o.format, formatTable, formatJSON, formatCSV))
}

func identifyCommand(e *env) *cli.Command {
	var o identifyOptions
	return &cli.Command{
		Name: "identify", Category: finding, ArgsUsage: "PATTERN",
		Usage: "say what a pattern is or becomes",
		Description: `Gives the period, code and parts of a pattern that repeats, and runs any other to its
			end for its lifespan and ash. Says whether the catalogue has each object. Nothing is recorded.` + patternHelp,
		UsageText: `lifezoo identify find.rle
lifezoo identify acorn
echo 'bo$2bo$3o!' | lifezoo identify - --rule HighLife --format json`,
		Flags: o.flags(),
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			f, err := e.readPattern(args[0], &o.census)
			if err != nil {
				return err
			}
			title := shortCode(cmp.Or(f.Name, inputName(args[0]))) + " in " + f.Universe.String()
			return e.reportFate(f, title, o.census.limits, o.format)
		},
	}
}
