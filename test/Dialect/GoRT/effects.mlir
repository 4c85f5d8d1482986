// Upstream passes may drop or merge only the calls that nobody can observe.
// RUN: go-opt %s --cse --canonicalize | FileCheck %s

// CHECK-LABEL: @unused(
// CHECK-NEXT: gort.chan_recv
// CHECK-NEXT: gort.map_lookup
// CHECK-NEXT: gossa.check_nil
// CHECK-NEXT: gossa.return
gossa.func @unused(%p: !gossa.ptr, %n: i64) {
  %memory = gort.new %n, %p
  %order = gort.string_compare %p, %n, %p, %n
  %itab = gort.find_itab %p, %p
  %ok = gort.chan_recv %p, %p
  %found:2 = gort.map_lookup %p, %p, %p
  gossa.check_nil %p
  gossa.return
}

// CHECK-LABEL: @reads_after_a_store(
// CHECK: gort.count_runes
// CHECK: gossa.store
// CHECK: gort.count_runes
gossa.func @reads_after_a_store(%p: !gossa.ptr, %n: i64) -> (i64, i64) {
  %before = gort.count_runes %p, %n
  gossa.store %n, %p : i64
  %after = gort.count_runes %p, %n
  gossa.return %before, %after : i64, i64
}
