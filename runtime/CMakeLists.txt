# Builds lib/gomlir: the runtime's archive for each target, and our Go files.

set(triple_amd64 x86_64-linux-gnu)
set(triple_arm64 aarch64-linux-gnu)
set(triple_riscv64 riscv64-linux-gnu)
# The reserved registers point to the thread's state.
set(flags_amd64 "")
set(flags_arm64 -ffixed-x28 -mno-outline-atomics)
set(flags_riscv64 -ffixed-x27)

set(libdir ${PROJECT_BINARY_DIR}/lib/gomlir)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)

# The archive of LLVM indexes objects of any target.
find_program(GOMLIR_AR llvm-ar REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
set(CMAKE_CXX_ARCHIVE_CREATE "${GOMLIR_AR} qcsD <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

add_custom_target(gort ALL)
foreach(arch amd64 arm64 riscv64)
  file(GLOB assembly CONFIGURE_DEPENDS */*_${arch}.S)
  set_source_files_properties(${assembly} PROPERTIES LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
  add_library(gort-${arch} STATIC ${sources} ${assembly})
  target_compile_options(gort-${arch} PRIVATE --target=${triple_${arch}} ${flags_${arch}} -g1 -fdebug-compilation-dir=.
    "$<$<COMPILE_LANGUAGE:CXX>:-std=c++20;-O2;-fno-pic;-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-strict-aliasing;-fno-stack-protector;-ftls-model=local-exec>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-omit-frame-pointer;-fasynchronous-unwind-tables;-ffunction-sections;-fdata-sections>"
    "$<$<COMPILE_LANGUAGE:CXX>:${GOMLIR_WARNINGS};-Wglobal-constructors>")
  target_include_directories(gort-${arch} PUBLIC ${PROJECT_SOURCE_DIR})
  target_include_directories(gort-${arch} SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
  set_target_properties(gort-${arch} PROPERTIES OUTPUT_NAME gort ARCHIVE_OUTPUT_DIRECTORY ${libdir}/${arch})
  add_dependencies(gort-${arch} gort-entries)
  add_dependencies(gort gort-${arch})
  install(TARGETS gort-${arch} ARCHIVE DESTINATION lib/gomlir/${arch})

  # Linters see each source once, and unit tests link gort-host.
  if(triple_${arch} MATCHES "^${CMAKE_SYSTEM_PROCESSOR}-")
    add_library(gort-host ALIAS gort-${arch})
    target_compile_options(gort-${arch} INTERFACE ${flags_${arch}})
  else()
    set_target_properties(gort-${arch} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endforeach()

# A link, so that a deleted file leaves nothing stale behind.
file(MAKE_DIRECTORY ${libdir})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/go ${libdir}/go SYMBOLIC)
install(DIRECTORY go DESTINATION lib/gomlir)
