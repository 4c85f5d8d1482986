package runtime

import (
	"internal/godebugs"
	"unsafe"
)

// Package runtime/metrics. A metric that is not measured reads as KindBad.

// metricSample is metrics.Sample.
type metricSample struct {
	name string
	metricValue
}

type metricValue struct {
	kind      int
	scalar    uint64
	histogram *metricHistogram
}

type metricHistogram struct {
	counts  []uint64
	buckets []float64
}

func integerMetric(n uint64) metricValue { return metricValue{kind: 1, scalar: n} }

func secondsMetric(nanoseconds uint64) metricValue {
	return metricValue{kind: 2, scalar: float64bits(float64(nanoseconds) / 1e9)}
}

// sizeMetric makes a histogram of s.allocations or s.frees.
func (s *heapStatistics) sizeMetric(counts *[sizeClasses]uint64) metricValue {
	histogram := new(metricHistogram)
	for class, size := range s.slotSizes {
		histogram.buckets = append(histogram.buckets, float64(size+1))
		histogram.counts = append(histogram.counts, counts[(class+1)%sizeClasses])
	}
	histogram.buckets = append(histogram.buckets, inf)
	return metricValue{kind: 3, histogram: histogram}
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

//go:linkname metrics_read runtime/metrics.runtime_readMetrics
func metrics_read(samples unsafe.Pointer, length, _ int) {
	s, m := new(heapStatistics), new(MemStats)
	s.read()
	s.describe(m)
	list := unsafe.Slice((*metricSample)(samples), length)
	for i := range list {
		list[i].metricValue = readMetric(list[i].name, s, m)
	}
}

func readMetric(name string, s *heapStatistics, m *MemStats) metricValue {
	switch name {
	case "/cpu/classes/gc/pause:cpu-seconds", "/cpu/classes/gc/total:cpu-seconds":
		return secondsMetric(s.pauseTotal * uint64(GOMAXPROCS(0)))
	case "/cpu/classes/total:cpu-seconds":
		return secondsMetric(uint64(s.uptime) * uint64(GOMAXPROCS(0)))
	case "/gc/heap/allocs-by-size:bytes":
		return s.sizeMetric(&s.allocations)
	case "/gc/heap/frees-by-size:bytes":
		return s.sizeMetric(&s.frees)
	}
	if n, ok := readIntegerMetric(name, s, m); ok {
		return integerMetric(n)
	}
	return godebugMetric(name)
}

func readIntegerMetric(name string, s *heapStatistics, m *MemStats) (n uint64, ok bool) {
	switch name {
	case "/gc/cleanups/executed:cleanups":
		n = cleanups.executed.Load()
	case "/gc/cleanups/queued:cleanups":
		n = countDueSpecials(specialCleanup)
	case "/gc/finalizers/executed:finalizers":
		n = finalizers.executed.Load()
	case "/gc/finalizers/queued:finalizers":
		n = countDueSpecials(specialFinalizer)
	case "/gc/cycles/automatic:gc-cycles":
		n = s.cycles - s.forcedCycles
	case "/gc/cycles/forced:gc-cycles":
		n = s.forcedCycles
	case "/gc/cycles/total:gc-cycles":
		n = s.cycles
	case "/gc/gogc:percent":
		n = uint64(s.percent)
	case "/gc/gomemlimit:bytes":
		n = uint64(s.memoryLimit)
	case "/gc/heap/allocs:bytes":
		n = m.TotalAlloc
	case "/gc/heap/allocs:objects":
		n = m.Mallocs
	case "/gc/heap/frees:bytes":
		n = m.TotalAlloc - m.HeapAlloc
	case "/gc/heap/frees:objects":
		n = m.Frees
	case "/gc/heap/goal:bytes":
		n = s.goal
	case "/gc/heap/live:bytes":
		n = s.liveBytes
	case "/gc/heap/objects:objects":
		n = m.HeapObjects
	case "/memory/classes/heap/free:bytes":
		n = m.HeapIdle - m.HeapReleased
	case "/memory/classes/heap/objects:bytes":
		n = m.HeapAlloc
	case "/memory/classes/heap/released:bytes":
		n = m.HeapReleased
	case "/memory/classes/heap/stacks:bytes":
		n = m.StackSys
	case "/memory/classes/heap/unused:bytes":
		n = m.HeapInuse - min(m.HeapAlloc, m.HeapInuse)
	case "/memory/classes/metadata/mspan/inuse:bytes":
		n = m.MSpanSys
	case "/memory/classes/total:bytes":
		n = m.Sys
	case "/sched/gomaxprocs:threads":
		n = uint64(GOMAXPROCS(0))
	case "/sched/goroutines:goroutines":
		n = uint64(NumGoroutine())
	case "/cgo/go-to-c-calls:calls", "/gc/heap/tiny/allocs:objects":
		// There is neither cgo nor an allocator that packs tiny objects.
	default:
		return 0, false
	}
	return n, true
}
