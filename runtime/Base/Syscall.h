// System calls that bypass libc. Its wrappers write errno, whose address the
// compiler may keep while a goroutine moves to another thread.

#ifndef GOMLIR_RUNTIME_BASE_SYSCALL_H
#define GOMLIR_RUNTIME_BASE_SYSCALL_H

#include <sys/syscall.h>

#include <cstdint>

namespace rt {

/// Returns the kernel's result: an error is the negated errno.
[[gnu::always_inline]] inline long syscall6(long number, long a, long b, long c,
                                            long d, long e, long f) {
#if defined(__x86_64__)
  register long r10 __asm__("r10") = d;
  register long r8 __asm__("r8") = e;
  register long r9 __asm__("r9") = f;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = a;
  register long x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d;
  register long x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = f;
  __asm__ volatile("svc 0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return x0;
#elif defined(__riscv)
  register long a7 __asm__("a7") = number;
  register long a0 __asm__("a0") = a;
  register long a1 __asm__("a1") = b;
  register long a2 __asm__("a2") = c;
  register long a3 __asm__("a3") = d;
  register long a4 __asm__("a4") = e;
  register long a5 __asm__("a5") = f;
  __asm__ volatile("ecall"
                   : "+r"(a0)
                   : "r"(a7), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5)
                   : "memory");
  return a0;
#endif
}

/// Makes a system call whose arguments are integers and pointers.
template <typename... Args>
[[gnu::always_inline]] inline long systemCall(long number, Args... args) {
  const long words[6] = {(long)args...};
  return syscall6(number, words[0], words[1], words[2], words[3], words[4],
                  words[5]);
}

inline bool isSyscallError(long result) { return result < 0 && result > -4096; }

} // namespace rt

#endif // GOMLIR_RUNTIME_BASE_SYSCALL_H
