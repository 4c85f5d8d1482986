gomlir_executable(go-translate go-translate.cpp PCH mlir LINK GomlirImport GomlirPipeline MLIRParser)
install(TARGETS go-translate)
