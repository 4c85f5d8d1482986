gomlir_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name Pipeline")

gomlir_library(GomlirPipeline
  ApplyPDLL.cpp
  FormatVersion.cpp
  Pipeline.cpp
  Positions.cpp
  Registration.cpp
  RemoveDeadValues.cpp
  Stage.cpp
  PCH mlir
  LINK GomlirConversion GomlirGoAnalysis GomlirGoRT GomlirGoSSA GomlirGoTransforms GomlirSchedule GomlirSupport
    MLIRBuiltinToLLVMIRTranslation
    MLIRLLVMToLLVMIRTranslation MLIRParser MLIRPDLDialect MLIRPluginsLib MLIRTargetLLVMIRExport MLIRTransforms
    LLVMAsmParser LLVMBitWriter LLVMFrontendOpenMP)
set_source_files_properties(ApplyPDLL.cpp PROPERTIES COMPILE_DEFINITIONS GOMLIR_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
