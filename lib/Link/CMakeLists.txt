gomlir_library(GomlirLink
  Archive.cpp
  BuildId.cpp
  Linker.cpp
  PCH support
  LINK GomlirSupport LLVMObject LLVMTargetParser)
target_compile_definitions(GomlirLink PRIVATE GOMLIR_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
