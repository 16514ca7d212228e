package cli

import "github.com/urfave/cli/v2"

func backupCommand(e *env) *cli.Command {
	var format string
	return &cli.Command{
		Name: "backup", Category: keeping, ArgsUsage: "FILE",
		Usage: "write a compact, consistent copy of the catalogue",
		Description: `Copies the last commit to a new file, which appears whole or not at all and never
			replaces another. A search may go on meanwhile. The copy is a catalogue like any other.`,
		UsageText: `lifezoo backup zoo-$(date +%F).db`,
		Flags:     []cli.Flag{formatFlag(&format, formatTable, formatJSON)},
		Action: func(c *cli.Context) error {
			path := c.Args().First()
			if c.NArg() != 1 || path == "" || path == "-" {
				return usagef("backup needs one FILE to write")
			}
			contents, err := e.catalogue().Backup(e.ctx, path)
			if err != nil {
				return err
			}
			return e.printContents("Backed up to %s.", path, contents, format)
		},
	}
}
