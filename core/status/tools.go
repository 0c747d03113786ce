package status

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// describeCall makes a status of a tool call. input is its JSON, or its one string.
func describeCall(tool, input string) string {
	args, _, _ := new(jsonscan.Index).Parse([]byte(input), 0)
	arg := func(names ...string) (value string) {
		for _, name := range names {
			value = cmp.Or(value, args.Get(name).Text())
		}
		return value
	}
	file := baseName(arg("file_path", "path", "absolute_path", "notebook_path", "dir_path"))

	var doing, what string
	switch strings.ToLower(tool) {
	case "read", "read_file", "view", "view_image":
		doing, what = "Reading", file
	case "edit", "multiedit", "notebookedit", "edit_file", "replace":
		doing, what = "Editing", file
	case "write", "write_file":
		doing, what = "Writing", file
	case "apply_patch":
		_, header, _ := strings.Cut(cmp.Or(arg("input"), input), " File: ")
		path, _, _ := strings.Cut(header, "\n")
		doing, what = "Editing", baseName(path)
	case "ls", "list_directory", "list_dir":
		doing, what = "Listing", file
	case "glob", "find":
		doing, what = "Searching for", arg("pattern")
	case "grep", "grep_search", "search_file_content":
		doing, what = "Searching for", firstLiteral(arg("pattern", "query"))
	case "websearch", "web_search", "google_web_search":
		doing, what = "Searching the web for", arg("query")
	case "webfetch", "web_fetch":
		if address, err := url.Parse(arg("url")); err == nil {
			doing, what = "Fetching", address.Host
		}
	case "todowrite", "write_todos", "update_plan", "taskcreate", "taskupdate":
		doing, what = "Updating", "the plan"
	case "bash", "shell", "shell_command", "exec", "exec_command", "run_shell_command", "task", "agent":
		if described := describedAction(arg("description")); described != "" {
			return described
		}
		command := arg("command", "cmd")
		if argv := slices.Collect(args.Get("command").Items()); len(argv) > 0 {
			command = argvCommand(argv)
		}
		doing, what = "Running", program(command)
	}
	if what = oneLine(what); what == "" {
		// An MCP tool is named mcp__server__tool.
		parts := strings.Split(tool, "__")
		doing, what = "Calling", cmp.Or(oneLine(parts[len(parts)-1]), "a tool")
	}
	return doing + " " + what
}

var (
	patternEscape  = regexp.MustCompile(`\\.|\[[^\]]*\]`)
	patternLiteral = regexp.MustCompile(`[\pL\d_][^|()*+?^${}]{2,}`)
)

// firstLiteral stands for a regular expression, which is hard to read at a glance.
func firstLiteral(pattern string) string {
	pattern = patternEscape.ReplaceAllString(strings.ReplaceAll(pattern, `\.`, "."), "|")
	return strings.TrimRight(patternLiteral.FindString(pattern), ".")
}

func oneLine(s string) string { return strings.Join(strings.Fields(printable(s)), " ") }

func baseName(path string) string {
	path = strings.TrimRight(path, `/\`)
	return path[strings.LastIndexAny(path, `/\`)+1:]
}

// describedAction conjugates the imperative with which an agent describes a command.
func describedAction(description string) string {
	ws := appendWords(nil, printable(description))
	if len(ws) < 2 || !ws[0].is(verb) {
		return ""
	}
	status, _ := ws.phrase(action{0, ws[0].gerund, Imperative}, Config{MaxLength: maxSegment, MinWords: 2})
	return status
}

// argvCommand returns the script of ["bash", "-lc", script], or else the words joined.
func argvCommand(argv []jsonscan.Value) string {
	var fields []string
	for _, v := range argv {
		if fields = append(fields, v.Text()); len(fields) == 2 && (v.Is("-c") || v.Is("-lc")) {
			fields = nil
		}
	}
	return strings.Join(fields, " ")
}

// hasSubcommands lists the programs whose second word says what they do.
var hasSubcommands = strings.Fields("bun cargo docker dotnet gh git go just kubectl make mise npm npx pip pnpm terraform uv yarn")

// program names what a shell command runs. It leaves out arguments, which can hold secrets.
func program(script string) string {
	for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune(";&|\n(", r) }) {
		fields := strings.Fields(command)
		for len(fields) > 0 && (strings.Contains(fields[0], "=") || fields[0] == "sudo" || fields[0] == "env") {
			if strings.ContainsAny(fields[0], `"'`) {
				return "" // the value may go on into the next fields
			}
			fields = fields[1:]
		}
		if len(fields) == 0 || slices.Contains([]string{"cd", "export", "set", "source"}, fields[0]) || fields[0][0] == '#' {
			continue
		}
		name := baseName(fields[0])
		if len(fields) > 1 && slices.Contains(hasSubcommands, name) && isLower(fields[1][0]) && isPlainWord(fields[1]) {
			return name + " " + fields[1]
		}
		return name
	}
	return ""
}
