package transcript

import (
	"hash/maphash"
	"unique"
)

// toolNames remembers the tool of every call, for its results. A transcript can be
// nothing but calls, so it keeps a hash of each id, and each name once.
type toolNames map[uint64]unique.Handle[string]

var callSeed = maphash.MakeSeed()

func (t toolNames) note(callID, tool string) { t[maphash.String(callSeed, callID)] = unique.Make(tool) }

func (t toolNames) of(callID string) string {
	if tool, ok := t[maphash.String(callSeed, callID)]; ok {
		return tool.Value()
	}
	return ""
}
