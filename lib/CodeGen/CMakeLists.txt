llvm_map_components_to_libnames(llvm_libraries Passes BitWriter
  X86CodeGen X86AsmParser AArch64CodeGen AArch64AsmParser RISCVCodeGen RISCVAsmParser)

gomlir_library(GomlirCodeGen
  CodeGen.cpp
  Conventions.cpp
  CopyLoop.cpp
  DeadObjects.cpp
  DeferFrames.cpp
  Emit.cpp
  ExpandAllocations.cpp
  Explain.cpp
  FrameMaps.cpp
  FunctionTable.cpp
  HoldBases.cpp
  HugeFunctions.cpp
  Lifetimes.cpp
  LoopGuard.cpp
  Optimize.cpp
  Parts.cpp
  PredictDispatch.cpp
  Safepoints.cpp
  Sanitizers.cpp
  SplitBlocks.cpp
  StackChecks.cpp
  Tables.cpp
  Target.cpp
  ThreadState.cpp
  VersionLoops.cpp
  WriteBarriers.cpp
  Writes.cpp
  PCH llvm
  LINK GomlirSupport ${llvm_libraries})
