package main

import (
	"encoding/json"
	"io"
)

// newEncoder writes one value a line, and leaves <, > and & as they are.
func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// jsonLines is such an encoder on stdout.
func (a *app) jsonLines() *json.Encoder { return newEncoder(a.stdout) }

// printEach prints one JSON value a line.
func printEach[T any](a *app, values []T) error {
	encoder := a.jsonLines()
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}

// writeIndented writes one value with a field on each line, so that saved ones diff well.
func writeIndented[T any](w io.Writer, value T) error {
	encoder := newEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}
