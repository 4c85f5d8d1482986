// "Package initialization" in the Go specification.

#ifndef GOMLIR_LIB_CHECK_INITORDER_H
#define GOMLIR_LIB_CHECK_INITORDER_H

#include "lib/Check/Context.h"
#include "lib/Support/Diagnostics.h"

namespace gomlir::sema {

/// Orders the initialisers of a checked package, and reports cycles among them.
std::vector<Initializer> orderInitializers(const Package &package,
                                           Context &context,
                                           DiagnosticEngine &diags);

} // namespace gomlir::sema

#endif // GOMLIR_LIB_CHECK_INITORDER_H
