# Writes OUTPUT, which defines `codeGeneratorId` from the archive LIBRARY and the text LLVM_BUILD.

file(SHA256 ${LIBRARY} hash)
file(WRITE ${OUTPUT} "#include \"lib/Driver/CodeGeneratorId.h\"
const char *const gomlir::driver::codeGeneratorId = \"${hash} ${LLVM_BUILD}\";
")
