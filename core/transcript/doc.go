// Package transcript reads what AI coding agents write: session files and live
// reasoning streams.
//
// To read a session file:
//
//  1. [Open] it, or wrap a stream with [NewReader]. The [Format], compression and
//     encoding are detected from the content.
//  2. Call [Reader.Next] for each [Entry]. Entries hold every byte of the file, in
//     order; a damaged one has a Problem, and reading goes on.
//  3. Look at each [Block] of the entry: its [Kind], and the [Speaker] who really
//     wrote it. Skip those marked Copy to see everything once.
//  4. Check [Reader.Err].
//
// The reader reuses its memory. An entry and its blocks are valid until the next
// call of Next; strings that they return are the caller's to keep.
package transcript
