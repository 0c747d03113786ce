// Package eval scores thresh's jobs, or another program's output, on a labelled corpus.
//
//  1. [Evaluate] runs the jobs on a corpus and gives a [Run]; [ScorePredictions] gives
//     one for output that was made elsewhere. [ReadRun] reads one that was saved as JSON.
//  2. A run has a [Job] for learn and for status, with the verdict on each output.
//     [Job.Slices] and [Job.At] count parts of it again without running anything.
//  3. [Gate] holds a run to floors and to a baseline, and [Compare] pairs two runs.
//  4. [Sweep] tries the values of one setting, and [Curve.Recommend] picks among them.
//  5. [Fit] fits the cues extractor to a corpus, and [FoldWeights] cross-validates it.
//
// To measure an extractor of your own, wrap it with [learn.Semantic].
//
// Everything is deterministic: resampling has a fixed seed, and results do not
// depend on the number of cores.
package eval
