// Package golden holds golden-file tests of the whole pipeline, and nothing to import.
// "make golden" regenerates the files.
package golden
