// Package simd holds the two searches that every byte of a transcript goes through:
// [Quotes] for JSON, and [Finder] for prose.
//
// Each is written twice, in AVX2 assembly and in Go, and fuzz tests hold the two equal.
// The Go serves other processors, and builds with the tag purego.
package simd
