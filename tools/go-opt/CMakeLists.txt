gomlir_executable(go-opt
  go-opt.cpp
  PCH mlir
  LINK GomlirPipeline MLIROptLib MLIRTransforms)
install(TARGETS go-opt)
