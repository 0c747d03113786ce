// Package text separates prose from the code, data and tool output around it.
//
//  1. [Regions] finds the regions of a message that are not prose; [Strip]
//     renders the message without them.
//  2. [Sentences] splits what is left.
//  3. [Truncate] bounds a sentence, and [Printable] makes it safe to show.
//
// Every function takes time linear in its input.
package text
