package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

// editFile rewrites a file of the user's, which need not exist, and shows the change.
func (a *app) editFile(path string, dryRun bool, edit func([]byte) ([]byte, error)) (changed bool, err error) {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	edited, err := edit(old)
	if err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	name := text.Printable(path)
	if bytes.Equal(old, edited) {
		fmt.Fprintf(a.stdout, "Nothing to change in %s.\n", name)
		return false, nil
	}
	_, change, _ := bytes.Cut(diff.Diff(name, old, name, edited), []byte("\n"))
	fmt.Fprint(a.stdout, text.PrintableLines(string(change)))
	if dryRun {
		fmt.Fprintf(a.stdout, "Dry run: %s is unchanged.\n", name)
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return false, err
	}
	unchangedMeanwhile := func(string) error {
		if now, _ := os.ReadFile(path); !bytes.Equal(now, old) {
			return errors.New("another program changed it meanwhile; try again")
		}
		return nil
	}
	err = store.Replace(path, store.ReplaceOptions{Mode: 0o644, BeforeSwap: unchangedMeanwhile}, func(w io.Writer) error {
		_, err := w.Write(edited)
		return err
	})
	if err == nil {
		fmt.Fprintf(a.stdout, "Updated %s.\n", name)
	}
	return err == nil, err
}
