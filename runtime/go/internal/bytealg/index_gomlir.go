package bytealg

// MaxBruteForce is the length up to which a text goes straight to Index. That
// tests both ends of the pattern in many places at once, so it always pays.
const MaxBruteForce = 1 << 30

// Index compares the whole pattern wherever its ends match, so its time is
// linear only for patterns of a bounded length.
func init() { MaxLen = 64 }

// Cutover returns how often IndexByte may mislead a search in n bytes before
// the search turns to Index.
func Cutover(n int) int { return n/32 + 1 }
