package time

import _ "unsafe" // for go:linkname

// describeTimers lets the runtime do the work of sendTime and goFunc itself.
//
//go:linkname describeTimers gort_timer_describe
func describeTimers(local **Location, monotonicOrigin int64, creator func(any, uintptr, int64))

var _ = func() bool {
	describeTimers(&Local, startNano, goFunc)
	return true
}()
