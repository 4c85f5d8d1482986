gomlir_tablegen(GoRTOps.td
  GoRTDialect.h.inc "-gen-dialect-decls -dialect=gort" GoRTDialect.cpp.inc "-gen-dialect-defs -dialect=gort"
  GoRTOps.h.inc -gen-op-decls GoRTOps.cpp.inc -gen-op-defs)
gomlir_tablegen(GoRTInterfaces.td
  GoRTInterfaces.h.inc -gen-op-interface-decls GoRTInterfaces.cpp.inc -gen-op-interface-defs)

gomlir_library(GomlirGoRT
  GoRTDialect.cpp
  PCH mlir
  LINK GomlirGoSSA)
