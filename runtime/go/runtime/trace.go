package runtime

import _ "unsafe" // for go:linkname

// There is no execution tracer, so tracing is always off.

// StartTrace fails: gomlir has no execution tracer.
func StartTrace() error { return errorString("execution tracing is not supported by gomlir") }

// StopTrace does nothing, as no trace can have been started.
func StopTrace() {}

// ReadTrace returns nil, which says that no trace is running.
func ReadTrace() []byte { return nil }

//go:linkname traceAdvance
func traceAdvance(stop bool) {}

//go:linkname traceClockNow
func traceClockNow() uint64 { return uint64(nanotime()) }

//go:linkname trace_clockRate runtime/trace.runtime_traceClockUnitsPerSecond
func trace_clockRate() uint64 { return 1e9 }

//go:linkname trace_userTaskCreate runtime/trace.userTaskCreate
func trace_userTaskCreate(id, parent uint64, kind string) {}

//go:linkname trace_userTaskEnd runtime/trace.userTaskEnd
func trace_userTaskEnd(id uint64) {}

//go:linkname trace_userRegion runtime/trace.userRegion
func trace_userRegion(id, mode uint64, kind string) {}

//go:linkname trace_userLog runtime/trace.userLog
func trace_userLog(id uint64, category, message string) {}
