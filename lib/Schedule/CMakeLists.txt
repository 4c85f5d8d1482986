gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name Schedule")
gomlir_tablegen(TransformOps.td TransformOps.h.inc -gen-op-decls TransformOps.cpp.inc -gen-op-defs)

gomlir_library(GomlirSchedule
  Analyze.cpp
  Arrays.cpp
  Default.cpp
  Dependences.cpp
  Evolution.cpp
  FullTiles.cpp
  Guard.cpp
  Kernel.cpp
  KernelBuilder.cpp
  Lower.cpp
  Marks.cpp
  Nest.cpp
  Pack.cpp
  Parallel.cpp
  Passes.cpp
  Polynomial.cpp
  Raise.cpp
  Reorder.cpp
  Script.cpp
  Steps.cpp
  TransformOps.cpp
  Widen.cpp
  PCH affine
  LINK GomlirGoSSA GomlirGoTransforms MLIRAffineAnalysis MLIRAffineToStandard MLIRAffineUtils MLIRFuncDialect
    MLIRLLVMDialect MLIRMemRefDialect MLIRParser MLIRSCFToControlFlow MLIRTransformDialect)
