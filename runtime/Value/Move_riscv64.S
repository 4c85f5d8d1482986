#include "runtime/Stack/Assembly.inc"

// Generated code calls this too, on its own stack and without the thread's
// state. gc's registers for the arguments are C's.
FUNCTION runtime.memmove
  tail memmove
END runtime.memmove
