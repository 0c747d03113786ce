package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// StatusBlock is a piece of reasoning with the statuses that it may end on.
type StatusBlock struct {
	ID       string   `json:"id"`
	Group    string   `json:"group"`
	Text     string   `json:"text"`
	Statuses []string `json:"statuses"` // any one of these is right; empty where none is owed
	Optional []string `json:"optional"` // truthful, but not owed
	Code     bool     `json:"code"`     // the text holds source code
}

func (c *Corpus) loadStatus(fsys fs.FS) error {
	file, err := fsys.Open(statusFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return inFile(c.pathOf(statusFile), err)
	}
	defer file.Close()
	seen := map[string]bool{}
	c.Status, err = readLines(file, c.pathOf(statusFile), func(b StatusBlock) error {
		switch {
		case b.ID == "" || b.Group == "" || b.Text == "" || b.Statuses == nil:
			return errors.New(`a block needs "id", "group", "text" and "statuses", which may be []`)
		case seen[b.ID]:
			return fmt.Errorf("the id %q is taken", b.ID)
		case slices.ContainsFunc(slices.Concat(b.Statuses, b.Optional), func(s string) bool { return !hasWords(s) }):
			return fmt.Errorf("block %q has a status with no words", b.ID)
		}
		seen[b.ID] = true
		return nil
	})
	return err
}
