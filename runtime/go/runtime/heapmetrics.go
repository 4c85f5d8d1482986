package runtime

// heapMetrics holds what one call of metrics.Read knows of the heap.
type heapMetrics struct {
	statistics heapStatistics
	memStats   MemStats
}

func newHeapMetrics() *heapMetrics {
	h := new(heapMetrics)
	h.statistics.read()
	h.statistics.describe(&h.memStats)
	return h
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

func (h *heapMetrics) read(name string) (metricValue, bool) {
	s := &h.statistics
	switch name {
	case "/cpu/classes/gc/pause:cpu-seconds", "/cpu/classes/gc/total:cpu-seconds":
		return secondsMetric(s.pauseTotal * uint64(GOMAXPROCS(0))), true
	case "/gc/heap/allocs-by-size:bytes":
		return s.sizeMetric(&s.allocations), true
	case "/gc/heap/frees-by-size:bytes":
		return s.sizeMetric(&s.frees), true
	}
	if n, ok := readIntegerMetric(name, s, &h.memStats); ok {
		return integerMetric(n), true
	}
	return metricValue{}, false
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
	case "/gc/heap/tiny/allocs:objects":
		// No allocator packs tiny objects.
	default:
		return 0, false
	}
	return n, true
}
