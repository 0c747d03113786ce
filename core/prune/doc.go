// Package prune moves bulky old values out of a session, reversibly.
package prune
