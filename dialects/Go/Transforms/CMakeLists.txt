gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name Go")

gomlir_library(GomlirGoTransforms
  Borrow.cpp ControlFlow.cpp Devirtualize.cpp EscapeAnalysis.cpp EscapeRemarks.cpp EscapeUnsafe.cpp Flatten.cpp
  FlowGraph.cpp Flows.cpp Inline.cpp InlineCost.cpp Link.cpp Promote.cpp Recovery.cpp RemoveUnused.cpp Simplify.cpp
  Specialize.cpp Summary.cpp WrapCalls.cpp
  PCH mlir
  LINK GomlirGo GomlirSupport MLIRParser MLIRPass MLIRTransformUtils)
