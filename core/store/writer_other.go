//go:build !linux && !windows

package store

import (
	"bytes"
	"os"
	"os/exec"
)

// hasWriter reports whether any process has the file open for writing, as far as lsof can tell.
func hasWriter(file *os.File) bool {
	// The path may name a newer file by now, whose writers do not matter.
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(file.Name())
	if openedErr != nil || namedErr != nil || !os.SameFile(opened, named) {
		return false
	}
	fields, _ := exec.Command("lsof", "-F", "a", "--", file.Name()).Output() // it fails where it finds nothing
	return bytes.Contains(fields, []byte("\naw")) || bytes.Contains(fields, []byte("\nau"))
}
