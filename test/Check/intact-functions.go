// RUN: check-errors %s
// After a syntax error, only the labels of other functions are checked.

package p

func broken() {
	goto nowhere
	var = 1 // ERROR "syntax error"
}

func intact() {
	goto nowhere // ERROR "label nowhere not defined"
	undefined()
}
