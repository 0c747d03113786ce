// Package clients tests thresh against the real pi, Codex and Claude Code.
//
// The tests need the build tag "clients", Linux, npm and Node 22.19 or newer: run "make
// clients". They install pinned versions into a scratch folder, THRESH_CLIENTS_DIR if
// that is set. Then they start again with an empty environment in a network namespace of
// their own, where all that a client can reach is a mock of its provider on loopback.
// They show what a client sends, not whether a real provider would accept it.
package clients
