package runtime

import (
	"internal/godebugs"
	"internal/runtime/atomic"
	"internal/stringslite"
	"unsafe"
)

// Package runtime/metrics, but for the heap's metrics.

// metricSample is metrics.Sample.
type metricSample struct {
	name string
	metricValue
}

// A metricKind is a metrics.ValueKind.
type metricKind int

const (
	metricKindUint64 metricKind = iota + 1
	metricKindFloat64
	metricKindHistogram
)

type metricValue struct {
	kind      metricKind
	scalar    uint64
	histogram *metricHistogram
}

type metricHistogram struct {
	counts  []uint64
	buckets []float64
}

func integerMetric(n uint64) metricValue { return metricValue{kind: metricKindUint64, scalar: n} }

func secondsMetric(nanoseconds uint64) metricValue {
	return metricValue{kind: metricKindFloat64, scalar: float64bits(float64(nanoseconds) / 1e9)}
}

// A durationHistogram is an rt::DurationHistogram.
type durationHistogram [162]uint64

func (h *durationHistogram) metric() metricValue {
	histogram := &metricHistogram{counts: append([]uint64(nil), h[:]...), buckets: make([]float64, len(h)+1)}
	histogram.buckets[0], histogram.buckets[len(h)] = -inf, inf
	for i := range len(h) - 1 {
		start := uint64(i) << 6
		if i >= 4 {
			start = uint64(4+i%4) << (i/4 + 5)
		}
		histogram.buckets[i+1] = float64(start) / 1e9
	}
	return metricValue{kind: metricKindHistogram, histogram: histogram}
}

var (
	godebugMetricsLock mutex
	godebugMetrics     map[string]func() uint64
)

//go:linkname godebug_registerMetric internal/godebug.registerMetric
func godebug_registerMetric(name string, read func() uint64) {
	lock(&godebugMetricsLock)
	if godebugMetrics == nil {
		godebugMetrics = make(map[string]func() uint64)
	}
	godebugMetrics[name] = read
	unlock(&godebugMetricsLock)
}

// godebugMetric counts the uses of a setting, which registers at its first.
func godebugMetric(name string) metricValue {
	lock(&godebugMetricsLock)
	read := godebugMetrics[name]
	unlock(&godebugMetricsLock)
	if read != nil {
		return integerMetric(read())
	}
	for _, setting := range godebugs.All {
		if !setting.Opaque && name == "/godebug/non-default-behavior/"+setting.Name+":events" {
			return integerMetric(0)
		}
	}
	return metricValue{}
}

// schedulerStatistics is an rt::SchedulerStatistics.
type schedulerStatistics struct {
	totalTime, idleTime, mutexWaitTime    uint64
	created, running, runnable, inSyscall uint64
	latencies                             durationHistogram
}

//go:linkname readSchedulerStatistics gort_read_scheduler_statistics
//go:noescape
func readSchedulerStatistics(*schedulerStatistics)

// A metricReader reads each source at most once, so that related metrics agree.
type metricReader struct {
	scheduler schedulerStatistics
	heap      *heapMetrics
}

//go:linkname metrics_read runtime/metrics.runtime_readMetrics
func metrics_read(samples unsafe.Pointer, length, _ int) {
	var reader metricReader
	readSchedulerStatistics(&reader.scheduler)
	list := unsafe.Slice((*metricSample)(samples), length)
	for i := range list {
		list[i].metricValue = reader.read(list[i].name)
	}
}

func (r *metricReader) read(name string) metricValue {
	s := &r.scheduler
	switch name {
	case "/cgo/go-to-c-calls:calls":
		return integerMetric(uint64(NumCgoCall()))
	case "/cpu/classes/idle:cpu-seconds":
		return secondsMetric(s.idleTime)
	case "/cpu/classes/total:cpu-seconds":
		return secondsMetric(s.totalTime)
	case "/cpu/classes/user:cpu-seconds":
		return secondsMetric(r.userTime())
	case "/sched/gomaxprocs:threads":
		return integerMetric(uint64(processorCount()))
	case "/sched/goroutines-created:goroutines":
		return integerMetric(s.created)
	case "/sched/goroutines/not-in-go:goroutines":
		return integerMetric(s.inSyscall)
	case "/sched/goroutines/runnable:goroutines":
		return integerMetric(s.runnable)
	case "/sched/goroutines/running:goroutines":
		return integerMetric(s.running)
	case "/sched/goroutines/waiting:goroutines":
		all := uint64(NumGoroutine())
		return integerMetric(all - min(all, s.inSyscall+s.runnable+s.running))
	case "/sched/goroutines:goroutines":
		return integerMetric(uint64(NumGoroutine()))
	case "/sched/latencies:seconds":
		return s.latencies.metric()
	case "/sched/threads/total:threads":
		return integerMetric(uint64(threadCount()))
	case "/sync/mutex/wait/total:seconds":
		return secondsMetric(s.mutexWaitTime)
	}
	if stringslite.HasPrefix(name, "/godebug/") {
		return godebugMetric(name)
	}
	if r.heap == nil {
		r.heap = newHeapMetrics()
	}
	value, _ := r.heap.read(name)
	return value
}

// lastUserTime keeps that metric from falling when the collector, which counts
// its time in arrears, adds to its own.
var lastUserTime atomic.Uint64

// userTime is what the other classes leave of the total.
func (r *metricReader) userTime() uint64 {
	others := r.scheduler.idleTime
	for _, name := range [...]string{"/cpu/classes/gc/total:cpu-seconds", "/cpu/classes/scavenge/total:cpu-seconds"} {
		others += uint64(float64frombits(r.read(name).scalar) * 1e9)
	}
	time := r.scheduler.totalTime - min(others, r.scheduler.totalTime)
	for {
		last := lastUserTime.Load()
		if time <= last || lastUserTime.CompareAndSwap(last, time) {
			return max(time, last)
		}
	}
}
