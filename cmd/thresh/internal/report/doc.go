// Package report presents the results of package eval, and decides nothing.
//
// Each function takes a run, a verdict, a comparison or a curve and gives a [Table],
// which renders for a terminal or as Markdown. Text from transcripts and labels stays
// text in every rendering.
package report
