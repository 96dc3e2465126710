package load

import "bytes"

// outline returns src without its comments and without the statements of its
// functions, keeping every declaration on its line. It works on bytes because
// that is many times faster than parsing, and most of what is loaded is
// dependencies. It reuses the memory of src.
func outline(src []byte) []byte {
	var (
		out      = src[:0]
		depth    int    // of brackets of any kind
		inFunc   bool   // between "func" and the body of a declaration
		lastWord string // the last token, if it is a keyword that matters here
		fresh    = true // the last token ended a line
	)
	for i := 0; i < len(src); {
		c, end := src[i], tokenEnd(src, i)
		switch {
		case c == '/' && end > i+1:
			out = appendLineEnds(append(out, ' '), src[i+1:end])
		case c == '{' && depth == 0 && inFunc && lastWord != "struct" && lastWord != "interface":
			end = blockEnd(src, i)
			if end < 0 {
				return append(out, src[i:]...) // The parser will say what is wrong.
			}
			out = append(appendLineEnds(append(out, '{'), src[i+1:end]), '}')
			inFunc = false
		case c == ' ' || c == '\t' || c == '\r':
			out = append(out, c)
		default:
			lastWord = keyword(src[i:end])
			switch lastWord {
			case "func": // Further along a line, it is part of a type or a signature.
				inFunc = inFunc || depth == 0 && fresh
			case "var", "const", "type":
				inFunc = false
			}
			depth += int(nesting[c])
			fresh = c == '\n' || c == ';'
			out = append(out, src[i:end]...)
		}
		i = end
	}
	return out
}

var nesting = [256]int8{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1}

func keyword(token []byte) string {
	for _, word := range [...]string{"func", "struct", "interface", "var", "const", "type"} {
		if string(token) == word {
			return word
		}
	}
	return ""
}

func appendLineEnds(out, dropped []byte) []byte {
	for range bytes.Count(dropped, []byte{'\n'}) {
		out = append(out, '\n')
	}
	return out
}

// blockEnd returns the offset after the brace that closes the one at start, or -1.
func blockEnd(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`', '/':
			i = tokenEnd(src, i) - 1
		}
	}
	return -1
}

// tokenEnd returns the offset after the word, literal, comment or other byte at start.
func tokenEnd(src []byte, start int) int {
	rest := src[start:]
	switch c := rest[0]; {
	case isWordByte(c):
		n := 1
		for n < len(rest) && isWordByte(rest[n]) {
			n++
		}
		return start + n
	case c == '"' || c == '\'':
		return start + quotedLen(rest)
	case c == '`':
		return after(src, start+1, "`")
	case c != '/':
		return start + 1
	case bytes.HasPrefix(rest, []byte("/*")):
		return after(src, start+2, "*/")
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return start + n
		}
		return len(src)
	}
	return start + 1
}

func quotedLen(literal []byte) int {
	for i := 1; i < len(literal); i++ {
		switch literal[i] {
		case '\\':
			i++
		case literal[0]:
			return i + 1
		}
	}
	return len(literal)
}

func after(src []byte, from int, closer string) int {
	if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
		return from + n + len(closer)
	}
	return len(src)
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}
