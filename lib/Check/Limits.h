// Limits of the implementation, which Go programs know from gc.

#ifndef GOMLIR_LIB_CHECK_LIMITS_H
#define GOMLIR_LIB_CHECK_LIMITS_H

#include "lib/Check/Context.h"
#include "lib/Support/Diagnostics.h"

namespace gomlir::sema {

/// Reports the types and variables of a well-typed package that are too large,
/// and the values that `print` cannot show.
void checkLimits(const Package &package, Context &context,
                 DiagnosticEngine &diags);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_LIMITS_H
