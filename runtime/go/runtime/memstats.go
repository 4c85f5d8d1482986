package runtime

import _ "unsafe" // for go:linkname

const sizeClasses = 68

// allocationCounts is AllocationCounts in runtime/Heap/Runs.h. Size class 0
// stands for the large objects.
type allocationCounts struct {
	objects    [sizeClasses]uint64
	largeBytes uint64
}

// roleTimes holds nanoseconds for each Role of runtime/Heap/Statistics.h.
type roleTimes struct{ assist, dedicated, idle uint64 }

// heapStatistics is Statistics in runtime/Heap/Statistics.cpp.
type heapStatistics struct {
	cycles, forcedCycles, pauseTotal           uint64
	pauses, pauseEnds                          [256]uint64
	frees                                      allocationCounts
	markTimes                                  roleTimes
	scannedHeap, scannedStacks, scannedGlobals uint64

	allocations                             allocationCounts
	slotSizes                               [sizeClasses]uint64
	percent, memoryLimit                    int64
	liveBytes, goal                         uint64
	usedBytes, residentBytes, extentBytes   uint64
	metadataBytes, cacheBytes, profileBytes uint64
	stackInUse, stackMapped, firstSegment   uint64
	pauseTime                               uint64
	releaseTimes                            roleTimes
	timeFraction                            float64
}

//go:linkname readStatistics gort_read_statistics
//go:noescape
func readStatistics(*heapStatistics)

func (s *heapStatistics) read() {
	stopTheWorld()
	readStatistics(s)
	startTheWorld()
}

// sum adds up s.allocations or s.frees.
func (s *heapStatistics) sum(counts *allocationCounts) (objects, bytes uint64) {
	for class, count := range &counts.objects {
		objects += count
		bytes += count * s.slotSizes[class]
	}
	return objects, bytes + counts.largeBytes
}

// MemStats describes the allocator, with the meanings that gc gives the fields.
// Those for structures that this runtime does not have stay zero.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees uint64

	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64

	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys                                       uint64

	NextGC, LastGC, PauseTotalNs uint64
	PauseNs, PauseEnd            [256]uint64
	NumGC, NumForcedGC           uint32
	GCCPUFraction                float64
	EnableGC, DebugGC            bool

	BySize [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

// scratchStatistics belongs to whoever has stopped the world. It keeps
// ReadMemStats from counting an allocation of its own.
var scratchStatistics heapStatistics

// ReadMemStats fills m with exact figures.
func ReadMemStats(m *MemStats) {
	*m = MemStats{}
	stopTheWorld()
	readStatistics(&scratchStatistics)
	scratchStatistics.describe(m)
	startTheWorld()
}

func (s *heapStatistics) describe(m *MemStats) {
	var freedBytes uint64
	m.Mallocs, m.TotalAlloc = s.sum(&s.allocations)
	m.Frees, freedBytes = s.sum(&s.frees)
	m.HeapObjects = m.Mallocs - m.Frees
	m.HeapAlloc = m.TotalAlloc - freedBytes
	m.Alloc = m.HeapAlloc
	for class := 1; class < len(m.BySize); class++ {
		entry := &m.BySize[class]
		entry.Size = uint32(s.slotSizes[class])
		entry.Mallocs, entry.Frees = s.allocations.objects[class], s.frees.objects[class]
	}

	m.HeapSys, m.HeapInuse = s.extentBytes, s.usedBytes
	m.HeapIdle = s.extentBytes - s.usedBytes
	m.HeapReleased = s.extentBytes - s.residentBytes
	m.StackInuse, m.StackSys = s.stackInUse, s.stackMapped
	m.MSpanInuse, m.MSpanSys = s.metadataBytes, s.metadataBytes
	m.MCacheInuse, m.MCacheSys = s.cacheBytes, s.cacheBytes
	m.BuckHashSys = s.profileBytes
	m.Sys = m.HeapSys + m.StackSys + m.MSpanSys + m.MCacheSys + m.BuckHashSys

	m.NextGC, m.PauseTotalNs = s.goal, s.pauseTotal
	m.PauseNs, m.PauseEnd = s.pauses, s.pauseEnds
	m.LastGC = s.pauseEnds[uint8(s.cycles-1)]
	m.NumGC, m.NumForcedGC = uint32(s.cycles), uint32(s.forcedCycles)
	m.GCCPUFraction = s.timeFraction
	m.EnableGC = true
}

// debug_readGCStats lists the recent pauses, newest first, then their ends, and
// then the end of the last, their number and their sum.
//
//go:linkname debug_readGCStats runtime/debug.readGCStats
func debug_readGCStats(result *[]uint64) {
	s := new(heapStatistics)
	s.read()
	list := (*result)[:0]
	for _, ring := range [...]*[256]uint64{&s.pauses, &s.pauseEnds} {
		for age := range min(s.cycles, uint64(len(ring))) {
			list = append(list, ring[uint8(s.cycles-1-age)])
		}
	}
	*result = append(list, s.pauseEnds[uint8(s.cycles-1)], s.cycles, s.pauseTotal)
}
