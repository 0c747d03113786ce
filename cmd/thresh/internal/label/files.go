package label

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/corpus"
)

const progressVersion = 1

// progress is the file NAME.progress. A label file has no place for garbage, so the
// sentences that were called that are remembered here, by their hash.
type progress struct {
	Version int      `json:"version"`
	Garbage []string `json:"garbage"`
}

// caseFiles is one transcript's place in a corpus. Nothing is written before the first answer.
type caseFiles struct {
	folder, name string
	transcript   []byte // as it was when labelling began, for a live session grows
	copyTo       string // where it has yet to be copied, or ""
	saved        []byte // the label file as it was last read or written; nil if there is none
}

func (c *caseFiles) labelsPath() string   { return filepath.Join(c.folder, c.name+".labels.json") }
func (c *caseFiles) progressPath() string { return filepath.Join(c.folder, c.name+".progress") }

// splitName parts a file's name from the extensions under which a corpus keeps it.
func splitName(path string) (name, extensions string) {
	base := filepath.Base(path)
	plain := strings.TrimSuffix(strings.TrimSuffix(base, ".gz"), ".zst")
	extension := filepath.Ext(plain)
	name = strings.TrimLeft(strings.TrimSuffix(plain, extension), ".")
	extension = strings.ToLower(extension)
	if extension == ".ndjson" {
		extension = ".jsonl"
	} else if extension != ".jsonl" && extension != ".json" && extension != ".md" {
		extension = ".txt" // readers go by the content
	}
	return name, extension + base[len(plain):]
}

func openCase(path string, opts Options) (*caseFiles, error) {
	name, extensions := splitName(path)
	c := &caseFiles{folder: filepath.Join(opts.Corpus, "learn"), name: cmp.Or(opts.Name, name)}
	if c.name == "" || c.name[0] == '.' || strings.ContainsAny(c.name, `/\`) {
		return nil, fmt.Errorf("%q cannot name a case; give a plain file name with --name", c.name)
	}
	var err error
	if c.transcript, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	c.copyTo = filepath.Join(c.folder, c.name+extensions)
	entries, err := os.ReadDir(c.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		other := filepath.Join(c.folder, entry.Name())
		if _, extensions := splitName(other); entry.Name() != c.name+extensions {
			continue
		}
		copied, err := os.ReadFile(other)
		if err != nil {
			return nil, err
		}
		// Labels point at lines, so they hold only for the same transcript or a longer one.
		if !bytes.HasPrefix(c.transcript, copied) {
			return nil, fmt.Errorf("%s differs from %s: label that file to go on with it, or give this one another --name", path, other)
		}
		c.copyTo = other
		if len(copied) == len(c.transcript) {
			c.copyTo = ""
		}
	}
	return c, nil
}

// readIfPresent returns nil for a file that does not exist.
func readIfPresent(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func (c *caseFiles) load(opts Options) (a answers, err error) {
	if c.saved, err = readIfPresent(c.labelsPath()); err != nil {
		return a, err
	}
	if c.saved == nil {
		a.labels = corpus.Labels{Version: corpus.Version, Group: cmp.Or(opts.Group, c.name), Labeller: opts.Labeller, Learnings: []corpus.Learning{}}
		return a, nil
	}
	if a.labels, err = corpus.ReadLabels(bytes.NewReader(c.saved), c.labelsPath()); err != nil {
		return a, err
	}
	strict := json.NewDecoder(bytes.NewReader(c.saved))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(corpus.Labels)); err != nil && strings.Contains(err.Error(), "unknown field") {
		return a, fmt.Errorf("%s: %w, which labelling would drop", c.labelsPath(), err)
	}
	a.labels.Group, a.labels.Labeller = cmp.Or(opts.Group, a.labels.Group), cmp.Or(opts.Labeller, a.labels.Labeller)
	data, err := readIfPresent(c.progressPath())
	if data == nil {
		return a, err
	}
	var p progress
	if err := json.Unmarshal(data, &p); p.Version > progressVersion {
		return a, fmt.Errorf("%s: version %d needs a newer thresh; this one reads version %d", c.progressPath(), p.Version, progressVersion)
	} else if err != nil {
		return a, fmt.Errorf("%s: %w; delete it to be asked about its garbage again", c.progressPath(), err)
	}
	a.garbage = p.Garbage
	return a, nil
}

func (c *caseFiles) save(a answers) error {
	labels := indented(a.labels)
	if _, err := corpus.ReadLabels(bytes.NewReader(labels), c.labelsPath()); err != nil {
		return fmt.Errorf("the last answer was not saved: %w", err)
	}
	if now, err := readIfPresent(c.labelsPath()); err != nil {
		return err
	} else if !bytes.Equal(now, c.saved) {
		return fmt.Errorf("%s was changed by something else, so the last answer was not saved; run the command again", c.labelsPath())
	}
	if err := os.MkdirAll(c.folder, 0o755); err != nil {
		return err
	}
	if c.copyTo != "" {
		if err := write(c.copyTo, c.transcript); err != nil {
			return err
		}
		c.copyTo = ""
	}
	if err := write(c.labelsPath(), labels); err != nil {
		return err
	}
	c.saved = labels
	return write(c.progressPath(), indented(progress{progressVersion, append([]string{}, a.garbage...)}))
}

func indented[T corpus.Labels | progress](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // strings and integers always encode
	return out.Bytes()
}

// write makes a new file private, as transcripts are.
func write(path string, data []byte) error {
	return store.Replace(path, store.ReplaceOptions{}, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
