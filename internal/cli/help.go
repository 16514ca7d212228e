package cli

import (
	"strings"

	"github.com/urfave/cli/v2"
)

const (
	helpWidth  = 80
	helpIndent = 25 // where the text about a flag starts
)

func helpCommand(e *env) *cli.Command {
	return &cli.Command{
		Name: "help", Category: setup, ArgsUsage: "[COMMAND]",
		Usage: "list the commands, or explain one",
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 0, 1)
			var command *cli.Command
			if err == nil && len(args) == 1 {
				command, err = findCommand(c.App, args[0])
			}
			if err == nil {
				e.printHelp(c.App, command)
			}
			return err
		},
	}
}

// printHelp explains one command, or the program if c is nil.
func (e *env) printHelp(app *cli.App, c *cli.Command) {
	if c == nil {
		e.printOverview(app)
		return
	}
	e.printf("%s\n\n", wrap("lifezoo "+c.Name+": "+c.Usage, helpWidth))
	e.printf("Usage: %s\n", strings.Join(strings.Fields("lifezoo "+c.Name+" "+c.ArgsUsage+" [flags]"), " "))
	if c.Description != "" {
		for paragraph := range strings.SplitSeq(c.Description, "\n\n") {
			e.printf("\n%s\n", wrap(strings.Join(strings.Fields(paragraph), " "), helpWidth))
		}
	}
	e.printFlags(c.VisibleFlags())
	e.printExamples(c.UsageText)
}

func (e *env) printOverview(app *cli.App) {
	e.printf("%s: %s\n\nUsage: lifezoo COMMAND [flags]\n", app.Name, app.Usage)
	for _, category := range []string{finding, keeping, setup} {
		e.printf("\n%s\n", e.stdout.styled(bold, category+":"))
		for _, c := range app.Commands {
			if c.Category == category {
				e.printEntry(c.Name, c.Usage, len("  completion  "))
			}
		}
	}
	e.printFlags(append(app.VisibleFlags(),
		boolFlag("help", "explain a command, as in 'lifezoo search --help'", nil),
		boolFlag("version", "print the version and the kernel in use", nil)))
	e.printExamples("lifezoo search\nlifezoo list --period 2\nlifezoo show blinker\nlifezoo export --format html --out gallery")
}

// printFlags lists the plain flags, then those of each category.
func (e *env) printFlags(flags []cli.Flag) {
	categories, groups := []string{""}, map[string][]cli.Flag{}
	for _, f := range flags {
		var category string
		if f, ok := f.(cli.CategorizableFlag); ok {
			category = f.GetCategory()
		}
		if category != "" && groups[category] == nil {
			categories = append(categories, category)
		}
		groups[category] = append(groups[category], f)
	}
	for _, category := range categories {
		group := groups[category]
		if category == "" {
			category = "Flags"
		}
		if group != nil {
			e.printf("\n%s\n", e.stdout.styled(bold, category+":"))
		}
		for _, f := range group {
			placeholder, usage := describeFlag(f)
			e.printEntry(strings.Join(spellings(f), ", ")+" "+placeholder, usage, helpIndent)
		}
	}
}

func (e *env) printEntry(term, text string, indent int) {
	text = strings.ReplaceAll(wrap(text, helpWidth-indent), "\n", "\n"+strings.Repeat(" ", indent))
	e.printf("  %-*s %s\n", indent-3, term, text)
}

func (e *env) printExamples(examples string) {
	if examples == "" {
		return
	}
	e.printf("\n%s\n", e.stdout.styled(bold, "Examples:"))
	for line := range strings.Lines(examples) {
		e.printf("  %s\n", strings.TrimSpace(line))
	}
}

// spellings returns the ways to type a flag, such as "--out" and "-o".
func spellings(f cli.Flag) (words []string) {
	for _, name := range f.Names() {
		words = append(words, strings.Repeat("-", min(len(name), 2))+name)
	}
	return words
}

// describeFlag returns the name of a flag's value, which its usage holds
// between backquotes, and the usage with the default.
func describeFlag(f cli.Flag) (placeholder, usage string) {
	doc, ok := f.(cli.DocGenerationFlag)
	if !ok {
		return "", ""
	}
	usage = doc.GetUsage()
	if !doc.TakesValue() {
		return "", usage
	}
	placeholder = "VALUE"
	if parts := strings.Split(usage, "`"); len(parts) >= 3 {
		placeholder, usage = parts[1], strings.Join(parts, "")
	}
	if text := doc.GetDefaultText(); text != "" {
		usage += " (default: " + text + ")"
	}
	return placeholder, usage
}
