package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/thresh/thresh/"

// layers lists the packages from the bottom up. Each imports only from earlier rows.
var layers = [][]string{
	{"core/internal"},
	{"core/transcript", "core/text"},
	{"core/learn", "core/status", "core/prune"},
	{"core/config", "core/store"},
	{"corpus"},
	{"eval"},
	{"cmd/thresh", "golden", "bench"},
}

// placeOf returns the row and name of the nearest listed package that holds pkg.
func placeOf(pkg string) (row int, name string) {
	for i, names := range layers {
		for _, listed := range names {
			if (pkg == listed || strings.HasPrefix(pkg, listed+"/")) && len(listed) > len(name) {
				row, name = i, listed
			}
		}
	}
	return row, name
}

func TestImportsPointDown(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	harnessOnly := []string{"tablewriter", "cobra", "gonum", "x/perf", "go-cmp", "goldie", "rapid"}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		row, name := placeOf(pkg)
		if name == "" {
			t.Errorf("%s has no place in the layout", pkg)
		}
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if importedRow, importedName := placeOf(imported); ours && importedName != name && importedRow >= row {
				t.Errorf("%s imports %s, which is not below it", pkg, imported)
			}
			if strings.HasPrefix(pkg, "core/") && slices.ContainsFunc(harnessOnly, func(s string) bool { return strings.Contains(path, s) }) {
				t.Errorf("%s imports %s, which users of core should not have to build", pkg, path)
			}
		}
	}
}
