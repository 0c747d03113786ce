package transcript

import "github.com/thresh/thresh/core/internal/jsonscan"

func (r *Reader) readPi(line jsonscan.Value) {
	switch string(line.Get("type").Spelling()) {
	case "session":
		r.noteSession(line.Get("id"), line.Get("cwd"))
	case "message":
		r.readPiMessage(line.Get("message"))
	case "custom_message":
		r.addContent(byClient.in(line), line.Get("content"))
	case "compaction", "branch_summary":
		r.addContent(bySummary.in(line), line.Get("summary"))
	}
}

func (r *Reader) readPiMessage(message jsonscan.Value) {
	result := byTool.in(message)
	switch string(message.Get("role").Spelling()) {
	case "toolResult":
		result.Tool, result.Failed = message.Get("toolName").Text(), message.Get("isError").IsTrue()
		result.beside = message.Get("details")
		r.addResult(result, message.Get("toolCallId"), message.Get("content"))
	case "bashExecution":
		r.addContent(voice{Client, Command}.in(message), message.Get("command"))
		result.Tool, result.unsent = "bash", message.Get("excludeFromContext").IsTrue()
		r.addResult(result, jsonscan.Value{}, message.Get("output"))
	case "branchSummary", "compactionSummary":
		r.addContent(bySummary.in(message), message.Get("summary"))
	default:
		r.readChatMessage(message, message)
	}
}
