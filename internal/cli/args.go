package cli

import (
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// commandLine is the user's words, sorted out. The library would take a flag
// after an argument for an argument, and lose one before the command.
type commandLine struct {
	command       *cli.Command // nil if none is named
	flags, args   []string
	help, version bool
}

func parseLine(app *cli.App, words []string) (line commandLine, err error) {
	all := slices.Clone(app.Flags)
	for _, c := range app.Commands {
		all = append(all, c.Flags...)
	}
	var missing string
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, hasValue := flagName(word)
		switch {
		case word == "--":
			line.args = append(line.args, words[i+1:]...)
			i = len(words)
		case name == "":
			line.args = append(line.args, word)
		case name == "help" || name == "h":
			line.help = true
		case name == "version" || name == "v":
			line.version = true
		case hasValue || !takesValue(findFlag(all, name)):
			line.flags = append(line.flags, word)
		case i+1 == len(words) || strings.HasPrefix(words[i+1], "--") && findFlag(all, words[i+1][2:]) != nil:
			missing = name
			line.flags = append(line.flags, word)
		default:
			i++
			line.flags = append(line.flags, word+"="+words[i])
		}
		if line.command == nil && len(line.args) > 0 {
			if line.command, err = findCommand(app, line.args[0]); err != nil {
				return line, err
			}
			line.args = line.args[1:]
			all = slices.Concat(line.command.Flags, all)
		}
	}
	if line.help {
		return line, nil
	}
	if err := line.checkFlags(app); err != nil {
		return line, err
	}
	if missing != "" {
		return line, usagef("--%s needs a value", missing)
	}
	if c := line.command; c != nil && c.ArgsUsage == "" && len(line.args) > 0 {
		return line, usagef("%s takes no arguments, but got %.40q; see 'lifezoo %[1]s --help'", c.Name, line.args[0])
	}
	return line, nil
}

// checkFlags refuses flags that the command lacks, and drops a --db that it has no use for.
func (l *commandLine) checkFlags(app *cli.App) error {
	known, help := app.Flags, "lifezoo --help"
	if l.command != nil {
		known, help = l.command.Flags, "lifezoo "+l.command.Name+" --help"
	}
	var kept, names []string
	for _, f := range known {
		names = append(names, "--"+f.Names()[0])
	}
	for _, word := range l.flags {
		name, _ := flagName(word)
		if findFlag(known, name) != nil {
			kept = append(kept, word)
		} else if findFlag(app.Flags, name) == nil {
			return usagef("unknown flag --%.40s; %s", name, suggest("--"+name, names, "see '"+help+"'"))
		}
	}
	l.flags = kept
	return nil
}

// ordered returns the line in the one order that the library reads rightly.
func (l commandLine) ordered(app *cli.App) []string {
	return slices.Concat([]string{app.Name, l.command.Name}, l.flags, []string{"--"}, l.args)
}

// flagName returns the name in "--name", "-name" or "--name=value", and "" for any other word.
func flagName(word string) (name string, hasValue bool) {
	rest, ok := strings.CutPrefix(word, "-")
	if !ok {
		return "", false
	}
	name, _, hasValue = strings.Cut(strings.TrimPrefix(rest, "-"), "=")
	return name, hasValue
}

func findFlag(flags []cli.Flag, name string) cli.Flag {
	for _, f := range flags {
		if slices.Contains(f.Names(), name) {
			return f
		}
	}
	return nil
}

func takesValue(f cli.Flag) bool {
	doc, ok := f.(cli.DocGenerationFlag)
	return ok && doc.TakesValue()
}

func findCommand(app *cli.App, name string) (*cli.Command, error) {
	if c := app.Command(name); c != nil {
		return c, nil
	}
	names := []string{"--version"}
	for _, c := range app.Commands {
		names = append(names, c.Name)
	}
	return nil, usagef("unknown command %.40q; %s", name, suggest(name, names, "see 'lifezoo --help'"))
}

// many stands for a number that has no limit.
const many = math.MaxInt

// arguments returns the command's arguments, or a usage error unless there are
// from least to most of them.
func arguments(c *cli.Context, least, most int) ([]string, error) {
	args, name := c.Args().Slice(), c.Command.Name
	switch {
	case len(args) < least:
		return nil, usagef("%s needs %s; see 'lifezoo %[1]s --help'", name, c.Command.ArgsUsage)
	case len(args) > most:
		return nil, usagef("%s takes %s, but also got %.40q; put a name with spaces in quotes", name, c.Command.ArgsUsage, args[most])
	}
	return args, nil
}
