// The built-in functions print and println. Floats are formatted in Go.

#include "runtime/Base/Print.h"

#include "runtime/Entries.h"

void gort_print_lock() { rt::lockPrinting(); }
void gort_print_unlock() { rt::unlockPrinting(); }
void gort_print_bool(bool value) { rt::print(value ? "true" : "false"); }
void gort_print_int(int64_t value) { rt::print(value); }
void gort_print_pointer(const void *value) { rt::print(value); }

void gort_print_uint(int64_t value) { rt::print(static_cast<uint64_t>(value)); }

void gort_print_string(const void *data, int64_t length) {
  rt::print(rt::String{static_cast<const char *>(data), length});
}
