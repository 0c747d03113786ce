// Package report presents the results of package eval, and decides nothing.
//
// Most functions take a run, a judgement or a curve and give a [Table], which renders
// for a terminal or as Markdown; [RunText], [GateText] and [ComparisonText] put them
// together. Text from transcripts and labels stays text in every rendering.
package report
