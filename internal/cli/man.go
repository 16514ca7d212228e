package cli

import (
	"fmt"
	"strings"

	"github.com/cpuguy83/go-md2man/v2/md2man"
	"github.com/urfave/cli/v2"
)

const manClosing = `
# ENVIRONMENT

**LIFEZOO_DB**
: The catalogue, unless **--db** names one.

**LIFEZOO_KERNEL**
: The kernel that steps patterns, in place of the fastest.

**NO_COLOR**
: If set, the output has no colours.

**COLUMNS**
: The width that tables fit when the output is not a terminal; 80 otherwise.

# EXIT STATUS

0 on success, 1 on a failure, 2 on a usage error.
`

func manCommand(e *env) *cli.Command {
	return &cli.Command{
		Name: "man", Category: setup,
		Usage:     "print the manual page",
		UsageText: "lifezoo man | man -l -\nlifezoo man > ~/.local/share/man/man1/lifezoo.1",
		Action: func(c *cli.Context) error {
			e.printf("%s", md2man.Render([]byte(manual(c.App))))
			return nil
		},
	}
}

// manual returns the page as Markdown. The library's own leaves out the
// commands' arguments and descriptions, and what the flags' values are.
func manual(app *cli.App) string {
	var page strings.Builder
	plain := strings.NewReplacer(`\`, `\\`, "_", `\_`, "*", `\*`, "[", `\[`, "<", `\<`, "`", "\\`", "\t", "").Replace
	fmt.Fprintf(&page, "%% LIFEZOO 1 \"\" \"lifezoo %s\"\n\n# NAME\n\nlifezoo - %s\n\n", programVersion(), app.Usage)
	page.WriteString("# SYNOPSIS\n\n**lifezoo** *COMMAND* \\[*ARGUMENTS*] \\[*FLAGS*]\n\n# DESCRIPTION\n\n")
	page.WriteString("Flags may come before or after arguments. Data goes to stdout, and progress and notices to stderr. " +
		"An OBJECT is a code or a name. A PATTERN is a file, - for stdin, or an OBJECT.\n\n# COMMANDS\n\n")
	for _, c := range app.Commands {
		fmt.Fprintf(&page, "### %s %s\n\n%s%s.\n\n%s\n\n", c.Name, plain(c.ArgsUsage), strings.ToUpper(c.Usage[:1]), plain(c.Usage[1:]), plain(c.Description))
		for _, f := range c.VisibleFlags() {
			placeholder, usage := describeFlag(f)
			fmt.Fprintf(&page, "**%s** %s\n: %s\n\n", strings.Join(spellings(f), ", "), plain(placeholder), plain(usage))
		}
		if c.UsageText != "" {
			fmt.Fprintf(&page, "Examples:\n\n```\n%s\n```\n\n", strings.ReplaceAll(c.UsageText, "\t", ""))
		}
	}
	return page.String() + manClosing
}
