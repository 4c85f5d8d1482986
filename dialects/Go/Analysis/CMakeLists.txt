gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name GoAnalysis")

gomlir_library(GomlirGoAnalysis
  CallGraphAnalysis.cpp ChannelAnalysis.cpp EffectAnalysis.cpp EscapeAnalysis.cpp Methods.cpp PointsToAnalysis.cpp
  PrintPasses.cpp SyncCalls.cpp
  Concurrency/Check.cpp Concurrency/Describe.cpp Concurrency/Evaluate.cpp Concurrency/Exploration.cpp
  Concurrency/Guesser.cpp Concurrency/Heap.cpp Concurrency/Library.cpp Concurrency/LockOrder.cpp Concurrency/Locks.cpp
  Concurrency/Machine.cpp Concurrency/Program.cpp Concurrency/Scheduler.cpp Concurrency/Stuck.cpp
  PCH mlir
  LINK GomlirGo GomlirGoTransforms MLIRAnalysis MLIRPass)
