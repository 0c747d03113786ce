package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/thresh/thresh/core/learn"
)

// Item is a proposal in a [Queue].
type Item struct {
	learn.Proposal
	Project    string    `json:"project"`
	Transcript string    `json:"transcript,omitempty"` // the file that Line counts in
	Seen       int       `json:"seen,omitempty"`       // how often it was said
	DecidedAt  time.Time `json:"decidedAt,omitzero"`
	Original   string    `json:"original,omitempty"` // Content as proposed, once it has been edited
	// Cleaned hides a rejected item. It stays in the queue so that it is never proposed again.
	Cleaned bool `json:"cleaned,omitempty"`

	sightings []string // a digest of each place where it was said
}

// Queue holds proposals and the decisions on them, in one private file for each
// project. Any number of processes may use it at once. A file that is damaged, or
// that a newer thresh wrote, is an error and is never overwritten.
type Queue struct{ dir string }

// NewQueue returns the queue in dir, which is made at the first write.
func NewQueue(dir string) *Queue { return &Queue{dir} }

// Items returns a project's items, oldest first.
func (q *Queue) Items(project string) ([]Item, error) { return readQueueFile(q.path(project)) }

// All returns the items of every project. With an error, it still returns those
// that could be read.
func (q *Queue) All() ([]Item, error) {
	files, err := os.ReadDir(q.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []Item
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".json" {
			items, problem := readQueueFile(filepath.Join(q.dir, file.Name()))
			all, err = append(all, items...), errors.Join(err, problem)
		}
	}
	slices.SortStableFunc(all, func(a, b Item) int { return strings.Compare(a.Project, b.Project) })
	return all, err
}

// Queued is the item that stands for a proposal that was added.
type Queued struct {
	Item
	IsNew bool `json:"-"` // the queue lacked it
}

// Add queues the proposals from one transcript, whose path may be empty. One that
// repeats an item, whatever its status, only raises that item's Seen, and not even
// that if the same place has been read before. The result has one element for each proposal.
func (q *Queue) Add(ctx context.Context, project, transcript string, proposals []learn.Proposal) (queued []Queued, err error) {
	if len(proposals) == 0 {
		return nil, nil
	}
	err = q.change(ctx, project, func(items []Item) []Item {
		var wordings [][]learn.Claim // of each item: as it stands, and as it was proposed
		for _, item := range items {
			claims := []learn.Claim{learn.ClaimOf(item.Content)}
			if item.Original != "" {
				claims = append(claims, learn.ClaimOf(item.Original))
			}
			wordings = append(wordings, claims)
		}
		for _, p := range proposals {
			said := learn.ClaimOf(p.Content)
			i := slices.IndexFunc(wordings, func(claims []learn.Claim) bool { return slices.ContainsFunc(claims, said.Same) })
			isNew := i < 0
			if isNew {
				i, items = len(items), append(items, Item{Proposal: p, Project: project, Transcript: transcript})
				wordings = append(wordings, []learn.Claim{said})
			}
			items[i].sight(p, transcript)
			queued = append(queued, Queued{items[i], isNew})
		}
		return items
	})
	if err != nil {
		return nil, err
	}
	return queued, nil
}

// sight counts p as evidence for the item, once. A transcript is told by its session
// and name, which it keeps when it grows, moves or is compressed.
func (item *Item) sight(p learn.Proposal, transcript string) {
	name, _, _ := strings.Cut(filepath.Base(transcript), ".")
	if place := digest(fmt.Sprintln(p.Source, name, p.Line, p.Content)); !slices.Contains(item.sightings, place) {
		item.sightings = append(item.sightings, place)
		item.Seen++
	}
}

// Update calls edit on each of a project's items, and saves them all or none.
func (q *Queue) Update(ctx context.Context, project string, edit func(*Item)) error {
	return q.change(ctx, project, func(items []Item) []Item {
		for i := range items {
			edit(&items[i])
		}
		return items
	})
}

func (q *Queue) change(ctx context.Context, project string, apply func([]Item) []Item) error {
	path := q.path(project)
	unlock, err := Lock(ctx, strings.TrimSuffix(path, ".json")+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	items, err := readQueueFile(path)
	if err != nil {
		return err
	}
	items = apply(items)
	if len(items) == 0 {
		return nil
	}
	return writeQueueFile(path, items)
}

// path spells the project as its JSON does, so that Item.Project leads to the same file.
func (q *Queue) path(project string) string {
	return filepath.Join(q.dir, digest(string([]rune(project)))+".json")
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:8])
}

const queueVersion = 1

type queueFile struct {
	Version int           `json:"version"`
	Items   []queueRecord `json:"items"`
}

type queueRecord struct {
	Item
	Sightings []string `json:"sightings"`
}

func readQueueFile(path string) ([]Item, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var file queueFile
	err = json.Unmarshal(content, &file)
	if file.Version > queueVersion {
		return nil, fmt.Errorf("%s: the queue has version %d and this thresh reads up to %d; upgrade thresh", path, file.Version, queueVersion)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+strings.Count(string(content[:syntax.Offset]), "\n"), err)
	} else if err == nil {
		err = file.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the queue is damaged (%w); it is left as it is, so mend it or move it away", path, err)
	}
	items := make([]Item, len(file.Items))
	for i, record := range file.Items {
		items[i] = record.Item
		items[i].sightings = record.Sightings
	}
	return items, nil
}

func writeQueueFile(path string, items []Item) error {
	file := queueFile{Version: queueVersion}
	for _, item := range items {
		file.Items = append(file.Items, queueRecord{item, item.sightings})
	}
	if err := file.validate(); err != nil {
		return fmt.Errorf("not saving %s: %w", path, err)
	}
	return replace(lockedDraft(followLinks(path)), ReplaceOptions{}, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "\t")
		return encoder.Encode(file)
	})
}

func (f queueFile) validate() error {
	if f.Version < 1 || f.Items == nil {
		return errors.New(`"version" or "items" is missing`)
	}
	for i, record := range f.Items {
		if err := record.Validate(); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}
