package status

import "strings"

// LooksLikeCode reports whether a line is source code or data. A sentence that
// mentions a keyword, a bracket or an identifier is not.
func LooksLikeCode(line string) bool {
	if line = strings.TrimSpace(line); line == "" || line[0] == '`' || listMarker(line) > 0 {
		return false
	}
	first, rest, _ := strings.Cut(line, " ")
	second, third, _ := strings.Cut(rest, " ")
	last := line[len(line)-1]
	if isUpper(first[0]) && !strings.ContainsAny(first, "(=") {
		isSQL := first == "SELECT" || first == "INSERT" || first == "UPDATE" || first == "CREATE"
		return isSQL && last == ';'
	}
	switch first {
	case "const", "let", "var", "val":
		if strings.HasPrefix(third, "=") || second == "mut" {
			return true
		}
	case "def", "func", "function", "fn", "class":
		if strings.Contains(second, "(") || first == "class" && third == "" && last == ':' {
			return true
		}
	case "import", "package":
		return third == "" && last != '.' || strings.HasPrefix(third, "as ") || strings.IndexByte(`'";`, last) >= 0
	case "from":
		return strings.HasPrefix(third, "import ")
	case "#include", "#define", "#!/bin/sh", "#!/bin/bash", "#!/usr/bin/env":
		return true
	}
	switch {
	case last == '{', second == ":=", strings.Trim(line, "});,") == "" && line[0] == '}':
		return true
	case last == ';':
		return strings.Contains(line, " = ") || strings.HasSuffix(line, ");") && !strings.Contains(line, " (") || first == "return"
	}
	return LooksLikeData(line)
}

// LooksLikeData reports whether a line is an object, a list or a member in the style of JSON.
func LooksLikeData(line string) bool {
	line = strings.TrimSuffix(strings.TrimSpace(line), ",")
	if len(line) < 2 {
		return false
	}
	switch last := line[len(line)-1]; line[0] {
	case '{':
		return last == '}' && strings.Contains(line, ":")
	case '[':
		return last == ']' && strings.ContainsAny(line, `,"{`) && strings.IndexByte(`"'{[0123456789`, line[1]) >= 0
	case '"':
		name, value, ok := strings.Cut(line[1:], `": `)
		return ok && !strings.Contains(name, " ") && (value == "true" || value == "false" || strings.IndexAny(value, `"{[0123456789`) == 0)
	}
	return false
}

// namesLanguage reports whether a fence's info string promises code rather than output or prose.
func namesLanguage(info string) bool {
	switch strings.ToLower(info) {
	case "", "text", "txt", "plain", "plaintext", "log", "output", "console", "markdown", "md":
		return false
	}
	return true
}
