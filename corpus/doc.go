// Package corpus reads labelled transcripts, and the other files that the harness scores.
//
//  1. [Load] reads and validates a corpus folder; [Bundled] gives the one that thresh carries.
//  2. Each [Transcript] has its [Labels], and is streamed by [Transcript.Read].
//  3. [Transcript.Check] finds labels whose quotes are not where they say.
//
// [ReadPredictions] reads another program's output for a corpus, and [ReadDecisions]
// what a person accepted and rejected in review.
package corpus
