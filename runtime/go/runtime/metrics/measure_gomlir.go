package metrics

import _ "unsafe" // for go:linkname

//go:linkname measureWaits gort_measure_waits
func measureWaits()

// Only a program that can read the times pays for taking them.
func init() { measureWaits() }
