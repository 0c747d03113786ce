// Package store keeps thresh's state on disk, so that a crash, a full disk or a
// second process never leaves a file half-written.
//
//  1. [Lock] keeps other thresh processes out.
//  2. [Replace] swaps a file for a complete, synced new version.
//  3. A [Queue], built on both, holds each project's proposals and the decisions on them.
//  4. [UpdateSession] prunes or restores a transcript and its side file in place,
//     [ViewSession] only reads them, and [Orphans] finds side files left behind.
package store
