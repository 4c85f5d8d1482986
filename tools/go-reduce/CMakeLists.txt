gomlir_executable(go-reduce go-reduce.cpp Shrink.cpp PCH mlir LINK GomlirPipeline MLIRReduceLib)
install(TARGETS go-reduce COMPONENT tools)
