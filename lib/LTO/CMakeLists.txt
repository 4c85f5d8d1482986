gomlir_library(GomlirLTO
  Facts.cpp
  Liveness.cpp
  ThinLink.cpp
  PCH llvm
  LINK GomlirCodeGen LLVMBitReader LLVMipo)
