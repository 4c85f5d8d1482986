gomlir_executable(go-opt go-opt.cpp PCH mlir LINK GomlirPipeline GomlirSupport MLIROptLib)
gomlir_host_plugins(go-opt)
install(TARGETS go-opt)
