gomlir_executable(go-llc go-llc.cpp PCH llvm LINK GomlirCodeGen LLVMIRReader)
