gomlir_tablegen(GoSSAOps.td
  GoSSADialect.h.inc "-gen-dialect-decls -dialect=gossa" GoSSADialect.cpp.inc "-gen-dialect-defs -dialect=gossa"
  GoSSAEnums.h.inc -gen-enum-decls GoSSAEnums.cpp.inc -gen-enum-defs
  GoSSAAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=gossa"
  GoSSAAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=gossa"
  GoSSATypes.h.inc "-gen-typedef-decls -typedefs-dialect=gossa" GoSSATypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=gossa"
  GoSSAOps.h.inc -gen-op-decls GoSSAOps.cpp.inc -gen-op-defs)

gomlir_library(GomlirGoSSA
  GoSSADialect.cpp
  GoSSAOps.cpp
  PCH mlir
  LINK GomlirGo MLIRArithDialect MLIRControlFlowDialect MLIRFunctionInterfaces MLIRIR MLIRMathDialect)
