gomlir_library(GomlirPipeline
  FormatVersion.cpp
  Pipeline.cpp
  PCH mlir
  LINK GomlirConversion GomlirGoAnalysis GomlirGoRT GomlirGoSSA GomlirGoTransforms MLIRBuiltinToLLVMIRTranslation
    MLIRLLVMToLLVMIRTranslation MLIRTargetLLVMIRExport LLVMAsmParser LLVMBitWriter LLVMFrontendOpenMP)
