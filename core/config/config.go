// Package config reads thresh's settings files: JSON with comments and trailing commas.
//
//  1. Name each file as a [File], from the lowest priority to the highest.
//  2. [Load] lays them over the defaults, key by key, into one [Settings].
//  3. [Set] and [Migrate] edit a file's text and keep its comments.
//
// Reading is strict. An unknown key, a repeated key or a value out of range is an
// error that names the file, the line and the key. [Schema] describes the same keys
// to editors.
package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/status"
)

// version is the newest settings format that this package reads.
const version = 1

// Settings is every setting, with defaults filled in.
type Settings struct {
	Prune  prune.Settings // its keys stand at the top level of a file
	Learn  Learn
	Status status.Config
	Gate   Gate
}

// Learn is the "learn" section.
type Learn struct {
	Extractor      string   `json:"extractor,omitempty"` // "" leaves the choice to the command
	Threshold      *float64 `json:"threshold,omitempty"` // nil leaves it to [learn.DefaultOptions]
	JSONThreshold  int      `json:"json_threshold"`
	TimeoutSeconds int      `json:"timeout_seconds"`
	MaxChars       int      `json:"max_chars"`
	Weights        string   `json:"weights,omitempty"` // a path, resolved against the file that gave it
	LLM            LLM      `json:"llm,omitzero"`
}

// LLM names the endpoint of the llm extractor.
type LLM struct {
	URL    string `json:"url,omitempty"`
	Model  string `json:"model,omitempty"`
	KeyEnv string `json:"key_env,omitempty"` // the environment variable that holds the API key
}

// Gate is the "gate" section.
type Gate struct {
	Learn      Floors  `json:"learn,omitzero"`
	Status     Floors  `json:"status,omitzero"`
	LowerBound bool    `json:"lower_bound"`
	Slices     []Slice `json:"slices,omitempty"`
	// Baseline is the path of a run to read, resolved against the file that gave it.
	// A project's file may name it, so it must never be written to.
	Baseline string `json:"baseline,omitempty"`
}

// Floors are the lowest figures that pass. Nil means that none was set.
type Floors struct {
	MinPrecision *float64 `json:"min_precision,omitempty"`
	MinRecall    *float64 `json:"min_recall,omitempty"`
}

// Slice sets floors for parts of a corpus.
type Slice struct {
	Job  string `json:"job"`            // "learn" unless the file says "status"
	By   string `json:"by"`             // what the corpus is cut by
	Name string `json:"name,omitempty"` // "" means every part
	Floors
}

// MarshalJSON writes the settings as a settings file.
func (s Settings) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Version int `json:"version"`
		prune.Settings
		Learn  Learn         `json:"learn"`
		Status status.Config `json:"status"`
		Gate   Gate          `json:"gate"`
	}{version, s.Prune, s.Learn, s.Status, s.Gate})
}

// File is one settings file to load.
type File struct {
	Path     string
	Optional bool // skip it if it does not exist
	// Trusted says that the user wrote or named the file. Any other may have come with
	// a repository, and can name no program, no endpoint and no path outside its folder.
	Trusted bool
}

// Default returns the settings that hold where no file says otherwise.
func Default() Settings { return newDraft().finish() }

// Load reads the files in order; a later one overrides the keys that it has. The
// warnings are about keys that were accepted and have no effect.
func Load(files ...File) (s Settings, warnings []string, err error) {
	d := newDraft()
	for _, file := range files {
		data, err := readFile(file.Path)
		if file.Optional && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Settings{}, nil, err
		}
		if _, err := d.read(file, data); err != nil {
			return Settings{}, nil, err
		}
	}
	return d.finish(), d.warnings, nil
}

// readFile reads just enough of a file for parse to see that it is over the limit.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("reading settings: %w", err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}
