gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name GoAnalysis")

gomlir_library(GomlirGoAnalysis
  CallGraphAnalysis.cpp ChannelAnalysis.cpp EffectAnalysis.cpp EscapeAnalysis.cpp Methods.cpp PointsToAnalysis.cpp
  PrintPasses.cpp SyncCalls.cpp
  PCH mlir
  LINK GomlirGo GomlirGoTransforms MLIRAnalysis MLIRPass)
