gomlir_executable(go-translate go-translate.cpp PCH mlir LINK GomlirCodeGen GomlirImport GomlirPipeline MLIRParser)
install(TARGETS go-translate)
