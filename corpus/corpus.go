package corpus

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/transcript"
)

// BundledName is the name of the corpus that [Bundled] returns.
const BundledName = "(bundled)"

const (
	learnFolder  = "learn"
	statusFile   = "status/blocks.jsonl"
	labelsSuffix = ".labels.json"
)

// Corpus is a set of labelled cases. Either part may be empty.
type Corpus struct {
	Name       string
	Learn      []Transcript // in order of name
	Status     []StatusBlock
	Unlabelled []string // transcripts that have no label file, and are left out
}

// Transcript is one labelled session.
type Transcript struct {
	Name   string // the file's name without its extensions
	Path   string // the corpus's name and the file's place in it, for messages
	Labels Labels

	fsys fs.FS
	file string
	hash string // of the file's bytes
}

//go:embed bundled
var bundled embed.FS

// Bundled returns the corpus that is built in. It is model-written and model-labelled.
func Bundled() (*Corpus, error) {
	fsys, err := fs.Sub(bundled, "bundled")
	if err != nil {
		return nil, err
	}
	return Load(fsys, BundledName)
}

// Load reads learn/ and status/ of a corpus. The error lists each malformed file
// under name, usually the corpus's folder. A corpus with no case is an error too.
func Load(fsys fs.FS, name string) (*Corpus, error) {
	if _, err := fs.ReadDir(fsys, "."); err != nil {
		return nil, inFile(name, err)
	}
	c := &Corpus{Name: name}
	if err := errors.Join(c.loadLearn(fsys), c.loadStatus(fsys)); err != nil {
		return nil, err
	}
	if len(c.Learn) == 0 && len(c.Status) == 0 {
		return nil, fmt.Errorf("%s: the corpus is empty: it has no %s/NAME%s and no blocks in %s", name, learnFolder, labelsSuffix, statusFile)
	}
	return c, nil
}

func (c *Corpus) pathOf(file string) string { return filepath.Join(c.Name, filepath.FromSlash(file)) }

func (c *Corpus) loadLearn(fsys fs.FS) error {
	entries, err := fs.ReadDir(fsys, learnFolder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return inFile(c.pathOf(learnFolder), err)
	}
	var labelled []string
	files := map[string][]string{}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue // editors and archivers leave these beside every file
		}
		if name, ok := strings.CutSuffix(entry.Name(), labelsSuffix); ok {
			labelled = append(labelled, name)
		} else if name, ok := transcriptName(entry.Name()); ok {
			files[name] = append(files[name], path.Join(learnFolder, entry.Name()))
		}
	}
	slices.Sort(labelled)
	var problems []error
	for _, name := range labelled {
		t, err := c.loadTranscript(fsys, name, files[name])
		c.Learn, problems = append(c.Learn, t), append(problems, err)
		delete(files, name)
	}
	delete(files, "README")
	for _, name := range slices.Sorted(maps.Keys(files)) {
		c.Unlabelled = append(c.Unlabelled, c.pathOf(files[name][0]))
	}
	return errors.Join(problems...)
}

// transcriptName returns a file's name without its extensions, if they are a transcript's.
func transcriptName(file string) (name string, ok bool) {
	file = strings.TrimSuffix(strings.TrimSuffix(file, ".gz"), ".zst")
	extension := path.Ext(file)
	return strings.TrimSuffix(file, extension), slices.Contains([]string{".jsonl", ".json", ".md", ".txt"}, extension)
}

func (c *Corpus) loadTranscript(fsys fs.FS, name string, files []string) (Transcript, error) {
	labelFile := path.Join(learnFolder, name+labelsSuffix)
	labelPath := c.pathOf(labelFile)
	switch {
	case len(files) == 0:
		return Transcript{}, fmt.Errorf("%s: its transcript is missing: there is no %s.jsonl, .json, .md or .txt, plain or compressed", labelPath, name)
	case len(files) > 1:
		return Transcript{}, fmt.Errorf("%s: it fits more than one transcript: %s", labelPath, strings.Join(files, ", "))
	}
	t := Transcript{Name: name, Path: c.pathOf(files[0]), fsys: fsys, file: files[0]}
	labels, err := fsys.Open(labelFile)
	if err != nil {
		return t, inFile(labelPath, err)
	}
	defer labels.Close()
	if t.Labels, err = ReadLabels(labels, labelPath); err != nil {
		return t, err
	}
	file, err := t.Open()
	if err != nil {
		return t, err
	}
	defer file.Close()
	sum := sha256.New()
	if size, err := io.Copy(sum, file); err != nil {
		return t, inFile(t.Path, err)
	} else if size == 0 {
		return t, fmt.Errorf("%s: the transcript is empty", t.Path)
	}
	t.hash = hex.EncodeToString(sum.Sum(nil))
	return t, nil
}

// Open opens the transcript's file as it is stored.
func (t Transcript) Open() (fs.File, error) {
	file, err := t.fsys.Open(t.file)
	if err != nil {
		return nil, inFile(t.Path, err)
	}
	return file, nil
}

// Read calls use with a reader at the start of the transcript.
func (t Transcript) Read(use func(*transcript.Reader) error) error {
	file, err := t.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := transcript.NewReader(file, t.Path)
	if err != nil {
		return err
	}
	defer r.Close()
	// Any damaged file reads as plain text, and would be scored as a quiet session.
	if r.Format() == transcript.PlainText && strings.Contains(strings.TrimPrefix(path.Base(t.file), t.Name), ".json") {
		return fmt.Errorf("%s: it holds no JSON transcript; name it .txt or .md if it is plain text", t.Path)
	}
	return use(r)
}

// LearnHash identifies the transcripts and their labels, wherever the corpus is
// kept and however its label files are laid out.
func (c *Corpus) LearnHash() string {
	type identity struct {
		Name, File, Group string
		Learnings         []Learning
	}
	var all []identity
	for _, t := range c.Learn {
		all = append(all, identity{t.Name, t.hash, t.Labels.Group, t.Labels.Learnings})
	}
	return hashOf(all)
}

// Hash identifies the whole corpus.
func (c *Corpus) Hash() string { return hashOf([]string{c.LearnHash(), hashOf(c.Status)}) }

func hashOf[T any](values []T) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(values) // strings and integers always encode
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

// inFile names a file as the user knows it, in place of its path within the fs.FS.
func inFile(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
