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

set_source_files_properties(Debug/Debugger.cpp PROPERTIES COMPILE_OPTIONS "-g;-fstandalone-debug" SKIP_PRECOMPILE_HEADERS ON)

# The archive of LLVM indexes objects of any target.
find_program(GOMLIR_AR llvm-ar REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
set(CMAKE_CXX_ARCHIVE_CREATE "${GOMLIR_AR} qcsD <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

function(add_runtime name arch)
  file(GLOB assembly CONFIGURE_DEPENDS */*_${arch}.S)
  set_source_files_properties(${assembly} PROPERTIES LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
  add_library(${name} STATIC ${sources} ${assembly})
  target_compile_options(${name} PRIVATE --target=${triple_${arch}} ${flags_${arch}} -g1 -fdebug-compilation-dir=.
    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -ffile-prefix-map=${PROJECT_BINARY_DIR}/=
    "$<$<COMPILE_LANGUAGE:CXX>:-std=c++20;-O2;-fPIC;-fvisibility=hidden;-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-strict-aliasing;-fno-stack-protector;-ftls-model=initial-exec>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-omit-frame-pointer;-fasynchronous-unwind-tables;-ffunction-sections;-fdata-sections>"
    "$<$<COMPILE_LANGUAGE:CXX>:${GOMLIR_WARNINGS};-Wglobal-constructors>")
  # Parsing these would take most of the time, for each of five builds.
  foreach(header algorithm array atomic bit cstdint cstring optional span string_view utility)
    target_precompile_headers(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
  target_compile_options(${name} INTERFACE ${flags_${arch}})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${name} gort-entries)
endfunction()

add_custom_target(gort ALL)
foreach(arch amd64 arm64 riscv64)
  add_runtime(gort-${arch} ${arch})
  set_target_properties(gort-${arch} PROPERTIES OUTPUT_NAME gort ARCHIVE_OUTPUT_DIRECTORY ${libdir}/${arch})
  add_dependencies(gort gort-${arch})
  install(TARGETS gort-${arch} ARCHIVE DESTINATION lib/gomlir/${arch})
  if(triple_${arch} MATCHES "^${CMAKE_SYSTEM_PROCESSOR}-")
    set(host ${arch})
  endif()
endforeach()

# Linters see each source once, and unit tests link gort-host.
set_target_properties(gort-${host} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
add_library(gort-host ALIAS gort-${host})

if(GOMLIR_INSTRUMENT STREQUAL coverage)
  # The archive brings LLVM's writer of counts along, as gomlir would not link it.
  target_compile_options(gort-${host} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${GOMLIR_INSTRUMENT_FLAGS}>")
  set(request ${CMAKE_CURRENT_BINARY_DIR}/RequestCounts.h)
  file(CONFIGURE OUTPUT ${request} CONTENT [[asm(".globl __llvm_profile_runtime");]])
  target_precompile_headers(gort-${host} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${request}>")
  add_custom_command(TARGET gort-${host} POST_BUILD COMMAND ${GOMLIR_AR} qLsD $<TARGET_FILE:gort-${host}>
    ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/lib/linux/libclang_rt.profile-${CMAKE_SYSTEM_PROCESSOR}.a)
endif()

# They also link gort-thread and gort-address, which have those sanitizers. Goroutines take their frames from one thread to
# another, so neither sanitizer may keep a stack of its own for each thread.
set(sanitize_thread "SHELL:-mllvm -tsan-instrument-func-entry-exit=0")
set(sanitize_address -fsanitize-address-use-after-return=never)
foreach(sanitizer thread address)
  add_runtime(gort-${sanitizer} ${host})
  target_compile_options(gort-${sanitizer} PUBLIC
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${sanitizer};${sanitize_${sanitizer}}>")
  target_link_options(gort-${sanitizer} INTERFACE -fsanitize=${sanitizer})
endforeach()

# A link, so that a deleted file leaves nothing stale behind.
file(MAKE_DIRECTORY ${libdir})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/go ${libdir}/go SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/Debug/gomlir-gdb.py ${libdir}/gomlir-gdb.py SYMBOLIC)
install(DIRECTORY go DESTINATION lib/gomlir)
install(FILES Debug/gomlir-gdb.py DESTINATION lib/gomlir)
