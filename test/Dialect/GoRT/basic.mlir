// Each op prints as it is written here, and again after bytecode.
// RUN: go-opt %s | FileCheck %s
// RUN: go-opt %s --emit-bytecode | go-opt | FileCheck %s

// CHECK-LABEL: @entry_points(
// CHECK-SAME: %[[P:[^:]+]]: !gossa.ptr{{[^%]*}}%[[FLAG:[^:]+]]: i1{{[^%]*}}%[[RUNE:[^:]+]]: i32{{[^%]*}}%[[WORD:[^:]+]]: i64
// CHECK-SAME: %[[SINGLE:[^:]+]]: f32{{[^%]*}}%[[DOUBLE:[^:]+]]: f64
gossa.func @entry_points(%p: !gossa.ptr, %flag: i1, %rune: i32, %word: i64, %single: f32, %double: f64) {
  // CHECK-NEXT: = gort.bytes_to_string %[[P]], %[[P]], %[[WORD]]
  %bytes_to_string = gort.bytes_to_string %p, %p, %word
  // CHECK-NEXT: = gort.chan_cap %[[P]]
  %chan_cap = gort.chan_cap %p
  // CHECK-NEXT: gort.chan_close %[[P]]
  gort.chan_close %p
  // CHECK-NEXT: = gort.chan_len %[[P]]
  %chan_len = gort.chan_len %p
  // CHECK-NEXT: = gort.chan_make %[[P]], %[[WORD]]
  %chan_make = gort.chan_make %p, %word
  // CHECK-NEXT: = gort.chan_recv %[[P]], %[[P]]
  %chan_recv = gort.chan_recv %p, %p
  // CHECK-NEXT: gort.chan_send %[[P]], %[[P]]
  gort.chan_send %p, %p
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.chan_try_recv %[[P]], %[[P]]
  %chan_try_recv:2 = gort.chan_try_recv %p, %p
  // CHECK-NEXT: = gort.chan_try_send %[[P]], %[[P]]
  %chan_try_send = gort.chan_try_send %p, %p
  // CHECK-NEXT: gort.check_unsafe_slice %[[P]], %[[WORD]], %[[WORD]]
  gort.check_unsafe_slice %p, %word, %word
  // CHECK-NEXT: gort.check_unsafe_string %[[P]], %[[WORD]]
  gort.check_unsafe_string %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.complex_div %[[DOUBLE]], %[[DOUBLE]], %[[DOUBLE]], %[[DOUBLE]]
  %complex_div:2 = gort.complex_div %double, %double, %double, %double
  // CHECK-NEXT: = gort.count_runes %[[P]], %[[WORD]]
  %count_runes = gort.count_runes %p, %word
  // CHECK-NEXT: = gort.data_equal %[[P]], %[[P]], %[[P]]
  %data_equal = gort.data_equal %p, %p, %p
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.decode_rune %[[P]], %[[WORD]], %[[WORD]]
  %decode_rune:2 = gort.decode_rune %p, %word, %word
  // CHECK-NEXT: = gort.find_itab %[[P]], %[[P]]
  %find_itab = gort.find_itab %p, %p
  // CHECK-NEXT: = gort.frame_catch %[[P]]
  %frame_catch = gort.frame_catch %p
  // CHECK-NEXT: gort.frame_enter %[[P]]
  gort.frame_enter %p
  // CHECK-NEXT: gort.frame_leave %[[P]]
  gort.frame_leave %p
  // CHECK-NEXT: gort.go %[[P]]
  gort.go %p
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.grow_slice %[[P]], %[[WORD]], %[[WORD]], %[[WORD]], %[[P]]
  %grow_slice:2 = gort.grow_slice %p, %word, %word, %word, %p
  // CHECK-NEXT: = gort.hash32 %[[P]], %[[WORD]]
  %hash32 = gort.hash32 %p, %word
  // CHECK-NEXT: = gort.hash64 %[[P]], %[[WORD]]
  %hash64 = gort.hash64 %p, %word
  // CHECK-NEXT: = gort.hash_bytes %[[P]], %[[WORD]], %[[WORD]]
  %hash_bytes = gort.hash_bytes %p, %word, %word
  // CHECK-NEXT: = gort.hash_string %[[P]], %[[WORD]]
  %hash_string = gort.hash_string %p, %word
  // CHECK-NEXT: = gort.hash_value %[[P]], %[[P]], %[[WORD]]
  %hash_value = gort.hash_value %p, %p, %word
  // CHECK-NEXT: = gort.map_assign %[[P]], %[[P]], %[[P]]
  %map_assign = gort.map_assign %p, %p, %p
  // CHECK-NEXT: = gort.map_assign32 %[[P]], %[[P]], %[[RUNE]]
  %map_assign32 = gort.map_assign32 %p, %p, %rune
  // CHECK-NEXT: = gort.map_assign64 %[[P]], %[[P]], %[[WORD]]
  %map_assign64 = gort.map_assign64 %p, %p, %word
  // CHECK-NEXT: = gort.map_assign_pointer %[[P]], %[[P]], %[[P]]
  %map_assign_pointer = gort.map_assign_pointer %p, %p, %p
  // CHECK-NEXT: = gort.map_assign_string %[[P]], %[[P]], %[[P]], %[[WORD]]
  %map_assign_string = gort.map_assign_string %p, %p, %p, %word
  // CHECK-NEXT: gort.map_clear %[[P]], %[[P]]
  gort.map_clear %p, %p
  // CHECK-NEXT: gort.map_delete %[[P]], %[[P]], %[[P]]
  gort.map_delete %p, %p, %p
  // CHECK-NEXT: gort.map_delete32 %[[P]], %[[P]], %[[RUNE]]
  gort.map_delete32 %p, %p, %rune
  // CHECK-NEXT: gort.map_delete64 %[[P]], %[[P]], %[[WORD]]
  gort.map_delete64 %p, %p, %word
  // CHECK-NEXT: gort.map_delete_string %[[P]], %[[P]], %[[P]], %[[WORD]]
  gort.map_delete_string %p, %p, %p, %word
  // CHECK-NEXT: gort.map_iter_next %[[P]]
  gort.map_iter_next %p
  // CHECK-NEXT: gort.map_iter_start %[[P]], %[[P]], %[[P]]
  gort.map_iter_start %p, %p, %p
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.map_lookup %[[P]], %[[P]], %[[P]]
  %map_lookup:2 = gort.map_lookup %p, %p, %p
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.map_lookup32 %[[P]], %[[P]], %[[RUNE]]
  %map_lookup32:2 = gort.map_lookup32 %p, %p, %rune
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.map_lookup64 %[[P]], %[[P]], %[[WORD]]
  %map_lookup64:2 = gort.map_lookup64 %p, %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.map_lookup_string %[[P]], %[[P]], %[[P]], %[[WORD]]
  %map_lookup_string:2 = gort.map_lookup_string %p, %p, %p, %word
  // CHECK-NEXT: = gort.map_make %[[P]], %[[WORD]], %[[P]]
  %map_make = gort.map_make %p, %word, %p
  // CHECK-NEXT: = gort.new %[[WORD]], %[[P]]
  %new = gort.new %word, %p
  // CHECK-NEXT: gort.panic %[[P]], %[[P]]
  gort.panic %p, %p
  // CHECK-NEXT: gort.panic_bounds %[[WORD]], %[[WORD]], %[[WORD]]
  gort.panic_bounds %word, %word, %word
  // CHECK-NEXT: gort.panic_divide
  gort.panic_divide
  // CHECK-NEXT: gort.panic_make_slice %[[WORD]], %[[WORD]]
  gort.panic_make_slice %word, %word
  // CHECK-NEXT: gort.panic_nil
  gort.panic_nil
  // CHECK-NEXT: gort.panic_nil_receiver %[[P]], %[[WORD]]
  gort.panic_nil_receiver %p, %word
  // CHECK-NEXT: gort.panic_range %[[WORD]]
  gort.panic_range %word
  // CHECK-NEXT: gort.panic_shift
  gort.panic_shift
  // CHECK-NEXT: gort.panic_type_assert %[[P]], %[[P]], %[[P]]
  gort.panic_type_assert %p, %p, %p
  // CHECK-NEXT: gort.print_bool %[[FLAG]]
  gort.print_bool %flag
  // CHECK-NEXT: gort.print_complex128 %[[DOUBLE]], %[[DOUBLE]]
  gort.print_complex128 %double, %double
  // CHECK-NEXT: gort.print_complex64 %[[SINGLE]], %[[SINGLE]]
  gort.print_complex64 %single, %single
  // CHECK-NEXT: gort.print_float32 %[[SINGLE]]
  gort.print_float32 %single
  // CHECK-NEXT: gort.print_float64 %[[DOUBLE]]
  gort.print_float64 %double
  // CHECK-NEXT: gort.print_int %[[WORD]]
  gort.print_int %word
  // CHECK-NEXT: gort.print_lock
  gort.print_lock
  // CHECK-NEXT: gort.print_pointer %[[P]]
  gort.print_pointer %p
  // CHECK-NEXT: gort.print_string %[[P]], %[[WORD]]
  gort.print_string %p, %word
  // CHECK-NEXT: gort.print_uint %[[WORD]]
  gort.print_uint %word
  // CHECK-NEXT: gort.print_unlock
  gort.print_unlock
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.recover
  %recover:2 = gort.recover
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.rune_to_string %[[P]], %[[WORD]]
  %rune_to_string:2 = gort.rune_to_string %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.runes_to_string %[[P]], %[[P]], %[[WORD]]
  %runes_to_string:2 = gort.runes_to_string %p, %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.select %[[P]], %[[WORD]], %[[FLAG]]
  %select:2 = gort.select %p, %word, %flag
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.select_pair %[[P]], %[[FLAG]]
  %select_pair:2 = gort.select_pair %p, %flag
  // CHECK-NEXT: = gort.string_compare %[[P]], %[[WORD]], %[[P]], %[[WORD]]
  %string_compare = gort.string_compare %p, %word, %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.string_concat %[[P]], %[[P]], %[[WORD]]
  %string_concat:2 = gort.string_concat %p, %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.string_to_bytes %[[P]], %[[P]], %[[WORD]]
  %string_to_bytes:2 = gort.string_to_bytes %p, %p, %word
  // CHECK-NEXT: %{{.*}}, %{{.*}} = gort.string_to_runes %[[P]], %[[P]], %[[WORD]], %[[WORD]]
  %string_to_runes:2 = gort.string_to_runes %p, %p, %word, %word
  gossa.return
}
