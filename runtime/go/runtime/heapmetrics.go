package runtime

import _ "unsafe" // for go:linkname

// stopTimes is StopTimes in runtime/Sched/World.cpp.
type stopTimes struct{ stopping, total durationHistogram }

type stopTimesByReason struct{ collections, others stopTimes }

//go:linkname worldStopTimes gort_stop_times
func worldStopTimes() *stopTimesByReason

// heapMetrics holds what one call of metrics.Read knows of the heap.
type heapMetrics struct {
	statistics heapStatistics
	memStats   MemStats
	stops      stopTimesByReason
}

func newHeapMetrics() *heapMetrics {
	h := new(heapMetrics)
	stopTheWorld()
	readStatistics(&h.statistics)
	h.stops = *worldStopTimes()
	startTheWorld()
	h.statistics.describe(&h.memStats)
	return h
}

// sizeMetric makes a histogram of s.allocations or s.frees.
func (s *heapStatistics) sizeMetric(counts *allocationCounts) metricValue {
	histogram := new(metricHistogram)
	for class, size := range s.slotSizes {
		histogram.buckets = append(histogram.buckets, float64(size+1))
		histogram.counts = append(histogram.counts, counts.objects[(class+1)%sizeClasses])
	}
	histogram.buckets = append(histogram.buckets, inf)
	return metricValue{kind: metricKindHistogram, histogram: histogram}
}

func (h *heapMetrics) read(name string) (metricValue, bool) {
	s := &h.statistics
	switch name {
	case "/gc/pauses:seconds", "/sched/pauses/total/gc:seconds":
		return h.stops.collections.total.metric(), true
	case "/sched/pauses/stopping/gc:seconds":
		return h.stops.collections.stopping.metric(), true
	case "/sched/pauses/total/other:seconds":
		return h.stops.others.total.metric(), true
	case "/sched/pauses/stopping/other:seconds":
		return h.stops.others.stopping.metric(), true
	case "/gc/heap/allocs-by-size:bytes":
		return s.sizeMetric(&s.allocations), true
	case "/gc/heap/frees-by-size:bytes":
		return s.sizeMetric(&s.frees), true
	}
	if nanoseconds, ok := readTimeMetric(name, s); ok {
		return secondsMetric(nanoseconds), true
	}
	if n, ok := readIntegerMetric(name, s, &h.memStats); ok {
		return integerMetric(n), true
	}
	return metricValue{}, false
}

func (t roleTimes) sum() uint64 { return t.assist + t.dedicated + t.idle }

func readTimeMetric(name string, s *heapStatistics) (nanoseconds uint64, ok bool) {
	switch name {
	case "/cpu/classes/gc/mark/assist:cpu-seconds":
		return s.markTimes.assist, true
	case "/cpu/classes/gc/mark/dedicated:cpu-seconds":
		return s.markTimes.dedicated, true
	case "/cpu/classes/gc/mark/idle:cpu-seconds":
		return s.markTimes.idle, true
	case "/cpu/classes/gc/pause:cpu-seconds":
		return s.pauseTime, true
	case "/cpu/classes/gc/total:cpu-seconds":
		return s.pauseTime + s.markTimes.sum(), true
	case "/cpu/classes/scavenge/assist:cpu-seconds":
		return s.releaseTimes.assist, true
	case "/cpu/classes/scavenge/background:cpu-seconds":
		return s.releaseTimes.dedicated + s.releaseTimes.idle, true
	case "/cpu/classes/scavenge/total:cpu-seconds":
		return s.releaseTimes.sum(), true
	}
	return 0, false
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
	case "/gc/scan/globals:bytes":
		n = s.scannedGlobals
	case "/gc/scan/heap:bytes":
		n = s.scannedHeap
	case "/gc/scan/stack:bytes":
		n = s.scannedStacks
	case "/gc/scan/total:bytes":
		n = s.scannedGlobals + s.scannedHeap + s.scannedStacks
	case "/gc/stack/starting-size:bytes":
		n = s.firstSegment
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
	case "/memory/classes/metadata/mcache/inuse:bytes":
		n = m.MCacheSys
	case "/memory/classes/metadata/mspan/inuse:bytes":
		n = m.MSpanSys
	case "/memory/classes/profiling/buckets:bytes":
		n = m.BuckHashSys
	case "/memory/classes/total:bytes":
		n = m.Sys
	case "/gc/heap/tiny/allocs:objects", "/gc/limiter/last-enabled:gc-cycle":
		// No allocator packs tiny objects, and nothing cuts the collector's time short.
	case "/memory/classes/metadata/mcache/free:bytes", "/memory/classes/metadata/mspan/free:bytes",
		"/memory/classes/metadata/other:bytes", "/memory/classes/os-stacks:bytes", "/memory/classes/other:bytes":
		// Spare spans count as in use, and the rest is not counted.
	default:
		return 0, false
	}
	return n, true
}
