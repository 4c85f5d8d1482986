gomlir_executable(gort-tblgen gort-tblgen.cpp LINK LLVMTableGen LLVMSupport)

set(dialect ${PROJECT_SOURCE_DIR}/dialects/GoRT/IR)
set(output ${PROJECT_BINARY_DIR}/runtime/Entries.h.inc)
file(GLOB records CONFIGURE_DEPENDS ${dialect}/*.td)
add_custom_command(OUTPUT ${output} DEPENDS gort-tblgen ${records}
  COMMAND gort-tblgen ${dialect}/GoRTOps.td -I ${PROJECT_SOURCE_DIR} -I ${LLVM_INCLUDE_DIR} --write-if-changed -o ${output})
add_custom_target(gort-entries DEPENDS ${output})
