package cli

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"lifezoo/engine/patfile"
	"lifezoo/search/soup"
)

type soupOptions struct {
	census censusFlags
	format string
}

func soupCommand(e *env) *cli.Command {
	var o soupOptions
	return &cli.Command{
		Name: "soup", Category: finding, ArgsUsage: "NAME",
		Usage: "rebuild one soup and show its objects",
		Description: `Rebuilds a soup from its name, which is its seed followed by its index, and runs it to
			its end. Give the census flags of the search that found it. Nothing is recorded.
			A pattern format such as rle prints the soup itself.`,
		UsageText: `lifezoo soup demo42
lifezoo soup demo42 --symmetry D8_1 --format rle > soup.rle
lifezoo soup demo7 --grid 8x8 --splits 80`,
		Flags: append(o.census.flags(),
			formatFlag(&o.format, slices.Concat([]string{formatTable, formatJSON, formatCSV}, patternFormats)...)),
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			return e.soup(&o, args[0])
		},
	}
}

func (e *env) soup(o *soupOptions, name string) error {
	c, err := o.census.census()
	if err != nil {
		return err
	}
	if name == "" {
		return usagef("the soup's name is empty")
	}
	cells, err := soup.Cells(c, name)
	if err != nil {
		return usageError{err}
	}
	f := patfile.File{Universe: c.Universe, Cells: cells, Name: name, Comments: []string{"A soup of " + c.String()}}
	if slices.Contains(patternFormats, o.format) {
		return e.writeOut("", func(w io.Writer) error { return patfile.Write(w, patfile.Format(o.format), f) })
	}
	return e.reportFate(f, "Soup "+name+" of "+c.String(), c.SoupLimits(), o.format)
}
