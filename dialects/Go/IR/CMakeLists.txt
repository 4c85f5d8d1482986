gomlir_tablegen(GoOps.td
  GoDialect.h.inc "-gen-dialect-decls -dialect=go" GoDialect.cpp.inc "-gen-dialect-defs -dialect=go"
  GoEnums.h.inc -gen-enum-decls GoEnums.cpp.inc -gen-enum-defs
  GoAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=go" GoAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=go"
  GoTypes.h.inc "-gen-typedef-decls -typedefs-dialect=go" GoTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=go"
  GoOps.h.inc -gen-op-decls GoOps.cpp.inc -gen-op-defs)

gomlir_library(GomlirGo
  ArithmeticOps.cpp CallOps.cpp Canonicalize.cpp ChanOps.cpp ControlOps.cpp DataOps.cpp Debug.cpp DeclarationOps.cpp
  Effects.cpp Fold.cpp FuncSyntax.cpp GoDialect.cpp GoOps.cpp GoTypes.cpp Inlining.cpp Layout.cpp MemorySlot.cpp
  Names.cpp OpSyntax.cpp SymbolUses.cpp TypeSyntax.cpp TypeVerifier.cpp Values.cpp
  PCH mlir
  LINK MLIRControlFlowDialect MLIRFunctionInterfaces MLIRIR MLIRInferTypeOpInterface MLIRLoopLikeInterface
    MLIRMemorySlotInterfaces MLIRTransformUtils)
