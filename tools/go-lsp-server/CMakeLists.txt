gomlir_executable(go-lsp-server go-lsp-server.cpp PCH mlir LINK GomlirPipeline MLIRLspServerLib LLVMSupportLSP)
install(TARGETS go-lsp-server COMPONENT tools)
