// Package learn proposes the few lasting learnings in a transcript.
//
//  1. Open the transcript with package transcript.
//  2. Start from [DefaultOptions], and choose an [Extractor]: the built-in [Cues]
//     or [Phrases], or the semantic [ACR], [Exec], [LLM] or [Semantic].
//     An extractor of your own, in Go, is a function given to [Semantic].
//  3. Call [Extract]. Its [Result] holds each [Proposal], and with Explain set a
//     [Candidate] with a [Reason] for every sentence.
//  4. Show what is pending with [FormatPending], and merge repeats with [Claim.Same].
//
// Only the words of the person and the agent are read, without code, data and tool
// output. A sentence that holds a secret is never proposed.
package learn
