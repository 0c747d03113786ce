package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/thresh/thresh/core/text"
)

// Version is the newest version of label files, status blocks, predictions and decisions.
const Version = 1

const (
	maxLabelsMiB = 16
	maxLinesMiB  = 256
)

// decode reads one JSON object that starts on the given line of a file. The version
// is read first, since a newer format may not fit into.
func decode[T any](data []byte, name string, line int, into *T) error {
	var head struct{ Version int }
	if json.Unmarshal(data, &head) == nil && head.Version > Version {
		return fmt.Errorf("%s:%d: version %d needs a newer thresh; this one reads version %d", name, line, head.Version, Version)
	}
	err := json.Unmarshal(data, into)
	lineAt := func(offset int64) int {
		return line + bytes.Count(data[:min(max(offset-1, 0), int64(len(data)))], []byte("\n"))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: not valid JSON: %w", name, lineAt(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("%s:%d: expected a JSON object, not a JSON %s", name, line, mismatch.Value)
		}
		if number, ok := strings.CutPrefix(mismatch.Value, "number "); ok && mismatch.Type.Kind() == reflect.Int {
			return fmt.Errorf("%s:%d: %s must be a whole number with no point, not %s", name, lineAt(mismatch.Offset), mismatch.Field, number)
		}
		return fmt.Errorf("%s:%d: %s cannot be a JSON %s", name, lineAt(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return err
}

// readLines reads one JSON object from each line that is not blank.
func readLines[T any](r io.Reader, name string, validate func(T) error) ([]T, error) {
	data, err := text.ReadAll(r, name, maxLinesMiB)
	if err != nil {
		return nil, err
	}
	var values []T
	number := 0
	for line := range bytes.Lines(data) {
		number++
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		if line[0] == '[' || string(line) == "{" {
			return nil, fmt.Errorf("%s:%d: each line must be one whole JSON object, with no array around them", name, number)
		}
		var value T
		if err := decode(line, name, number, &value); err != nil {
			return nil, err
		}
		if err := validate(value); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		values = append(values, value)
	}
	return values, nil
}
