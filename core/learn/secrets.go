package learn

import (
	"regexp"
	"strings"
	"unicode"
)

const secretMask = "[secret]"

var (
	keyPrefixes = []string{
		"sk-", "sk_", "rk_", "pk_live_", "whsec_", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-",
		"xapp-", "AKIA", "ASIA", "AIza", "ya29.", "eyJ", "npm_", "pypi-", "hf_", "dop_v1_", "SG.", "shpat_", "gsk_", "xai-", "hvs.",
	}
	// After one of these, any word that is given as its value is the secret.
	passwordWords = wordSet("password passwd passphrase passcode pwd pw")
	// These have innocent senses too, so the value must also look made up.
	keyWords = wordSet("pass pin secret token key apikey credential credentials creds login bearer auth authorization code")
	// What a sentence may say of a password without giving it away.
	passwordTalk = wordSet("a an the in on at not never always no only also still now just same my our your being under from for " +
		"set kept sent read empty blank wrong incorrect invalid correct valid missing optional mandatory too there here " +
		"case weak strong long short different what whatever available visible null none string use keep ask do must should argon2 argon2id sha256 sha512 pbkdf2 base64")
)

// Forms in which nothing but the words before it marks a secret. The first group of each is kept.
var (
	passwordFlag = regexp.MustCompile(`(\s(?:-u|--user)\s+[\w.@-]+:|\b(?:mysql\w*|mariadb)\b[^\n]{0,80}?\s-p|` +
		`\b(?:sshpass|mongosh?|redis-cli|login)\b[^\n]{0,80}?\s-[pa]\s*)["']?[^\s$<"'][^\s\x60]{5,}`)
	bareSecret = regexp.MustCompile(`(\bPIN )\d{4,}|(he passphrase )(?:[a-z]{4,}[ .-]){3,}`)
)

// HasSecret reports whether s holds what looks like a key or a password.
func HasSecret(s string) bool { return strings.Contains(maskSecrets(s), secretMask) }

// maskSecrets replaces what looks like a key, a password or a private key block.
// It errs towards masking: a lost learning costs less than a stored secret.
func maskSecrets(s string) string {
	if before, block, ok := strings.Cut(s, "PRIVATE KEY-----"); ok {
		_, after, _ := strings.Cut(block[max(0, strings.LastIndex(block, "-----END")):], "KEY-----")
		s = before + secretMask + after
	}
	if strings.Contains(s, " -") {
		s = passwordFlag.ReplaceAllString(s, "${1}"+secretMask)
	}
	if strings.Contains(s, "he passphrase ") || strings.Contains(s, "PIN ") {
		s = bareSecret.ReplaceAllString(s, "${1}${2}"+secretMask)
	}
	var out strings.Builder
	var context secretContext
	copied := 0
	for start := 0; start < len(s); {
		end := start
		for end < len(s) && !endsToken(s, start, end) {
			end++
		}
		word := strings.TrimRight(s[start:end], ".!?*")
		if word != "" && (looksLikeKey(word) || context.isValue(word, s[:start])) {
			out.WriteString(s[copied:start] + secretMask)
			copied = start + len(word)
		}
		if word != "" {
			context.pass(word)
		}
		if end < len(s) {
			context.passMark(s[end:])
		}
		start = end + 1
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// endsToken keeps a URL in one piece, and otherwise cuts at spaces, quotes and assignments.
func endsToken(s string, start, i int) bool {
	switch s[i] {
	case ' ', '&', '\n', '\t', '\r', '"', '\'', '`', ',', ';', '(', ')', '=', '{', '}':
		return true
	case ':':
		return !strings.HasPrefix(s[i:], "://") && !strings.Contains(s[start:min(i, start+32)], "://")
	}
	return false
}

// secretReach is how many words after "password" its value may stand.
const secretReach = 8

// secretContext tracks how near the last word for a secret stands.
type secretContext struct {
	reach      int  // how many more words may be its value
	isPassword bool // of passwordWords
	assigned   bool // "is", "=" or ":" came just before
}

func (c *secretContext) pass(word string) {
	word = strings.ToLower(strings.Trim(word, "*"))
	name := word[strings.LastIndexAny(word, "_-.?&")+1:]
	isPassword := passwordWords[name] || strings.HasSuffix(name, "password")
	if isPassword || keyWords[name] {
		*c = secretContext{reach: secretReach, isPassword: isPassword}
		return
	}
	c.reach--
	c.assigned = word == "is" || word == "was" || word == "s" && c.reach == secretReach-1 || c.assigned && (word == "always" || word == "just" || word == "still")
}

func (c *secretContext) passMark(rest string) {
	switch rest[0] {
	case '=', ':':
		c.assigned = true
	case '\n', ';':
		c.reach = 0
	}
}

func (c *secretContext) isValue(word, before string) bool {
	word = strings.TrimLeft(word, "*")
	if c.reach <= 0 || len(word) < 4 || isReference(word) {
		return false
	}
	digit, letter := strings.ContainsFunc(word, unicode.IsDigit), strings.ContainsFunc(word, unicode.IsLetter)
	given := c.assigned || c.reach == secretReach
	if !c.isPassword {
		madeUp := digit && letter && len(word) >= 8 && strings.Count(word, ".") < 2 || strings.Count(word, "-") >= 2 && word[0] != '-'
		return given && madeUp || c.assigned && c.reach >= secretReach-1 && strings.Trim(word, "0123456789") == ""
	}
	lower := strings.ToLower(word)
	quoted := strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
	isPredicate := passwordTalk[lower] || strings.HasSuffix(lower, "ed") || strings.HasSuffix(lower, "ly")
	return given && quoted || !isPredicate && (c.assigned || digit && (given || letter && len(word) >= 6))
}

// isReference reports a word that says where a secret is kept: a variable, a path or a placeholder.
func isReference(word string) bool {
	isVariable := strings.Contains(word, "_") && word == strings.ToUpper(word)
	return isVariable || strings.IndexByte("$<[./~", word[0]) >= 0 || strings.Contains(word, "://") || strings.Contains(word, "env.")
}

// looksLikeKey recognises a secret by its shape alone.
func looksLikeKey(word string) bool {
	if _, address, ok := strings.Cut(word, "://"); ok {
		user, _, hasUser := strings.Cut(address, "@")
		if _, password, _ := strings.Cut(user, ":"); hasUser && password != "" && !strings.Contains(user, "/") && !isReference(password) {
			return true
		}
	}
	if word = strings.TrimLeft(word, "*<["); len(word) < 8 {
		return false
	}
	for _, prefix := range keyPrefixes {
		if rest, ok := strings.CutPrefix(word, prefix); ok && len(rest) >= 8 && strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) }) {
			return true
		}
	}
	for run := range strings.FieldsFuncSeq(word, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if looksMadeUp(run) {
			return true
		}
	}
	return false
}

// looksMadeUp reports letters and digits that alternate more than an identifier's
// do: a long random key, or a capitalised word with digits for its vowels.
func looksMadeUp(run string) bool {
	changes, inWord := 0, false
	for i := 1; i < len(run); i++ {
		if (run[i] <= '9') != (run[i-1] <= '9') {
			changes++
			inWord = inWord || run[i] >= 'a'
		}
	}
	return len(run) >= 20 && changes >= 5 || len(run) >= 8 && changes >= 3 && inWord && unicode.IsUpper(rune(run[0]))
}
