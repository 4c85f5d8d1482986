gomlir_library(GomlirDirectCalls
  DirectCalls.cpp
  PCH llvm
  LINK GomlirLTO LLVMLinker)

gomlir_library(GomlirCgo
  AllowedFlags.cpp
  Flags.cpp
  Translation.cpp
  PCH support
  LINK GomlirDirectCalls GomlirLink GomlirLoad)
