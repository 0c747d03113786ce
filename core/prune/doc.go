// Package prune moves bulky old values out of a session, reversibly.
//
//  1. [Open] pairs a transcript with its side file, if it has one, as a [Session].
//  2. [Session.Prune] or [Session.Restore] decides what to change, as a [Plan].
//  3. The plan writes the new transcript and the new side file.
//  4. [Plan.Verify] proves that the new pair restores to the same bytes as the old.
//
// The package changes no file and reads no clock; package store does steps 3 and 4
// safely on disk. It splices bytes and never re-encodes JSON, and its memory follows
// the longest line and the number of entries.
package prune
