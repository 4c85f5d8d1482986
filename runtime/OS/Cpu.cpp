// The instructions that identify the core, for package internal/cpu.

#include <cstdint>

#ifdef __x86_64__
#include <cpuid.h>
#endif

extern "C" {

#if defined(__x86_64__)

void gort_cpuid(uint32_t leaf, uint32_t subleaf, uint32_t *registers) {
  __cpuid_count(leaf, subleaf, registers[0], registers[1], registers[2],
                registers[3]);
}

uint64_t gort_xgetbv() {
  uint32_t low = 0;
  uint32_t high = 0;
  __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return uint64_t{high} << 32 | low;
}

#elif defined(__aarch64__)

uint64_t gort_read_isar0() { return __builtin_arm_rsr64("ID_AA64ISAR0_EL1"); }
uint64_t gort_read_pfr0() { return __builtin_arm_rsr64("ID_AA64PFR0_EL1"); }
uint64_t gort_read_midr() { return __builtin_arm_rsr64("MIDR_EL1"); }

#endif

} // extern "C"
