# Functions that declare the compiler's libraries, tools and unit tests.

# A precompiled header and its users must agree on these.
set(GOMLIR_FLAGS -std=c++20 -fPIC -O1 -g1 -fno-exceptions -fvisibility-inlines-hidden -fdebug-compilation-dir=.)
set(GOMLIR_WARNINGS -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Werror)

set(instrument_fuzz -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -fno-sanitize=vptr
  -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
# The counters are mapped from their file, as programs also end by signals and by bare system calls.
set(instrument_coverage -fprofile-instr-generate=${PROJECT_BINARY_DIR}/counts/%m.profraw -fprofile-continuous
  -fcoverage-mapping -fcoverage-compilation-dir=${PROJECT_BINARY_DIR})
set(GOMLIR_INSTRUMENT_FLAGS ${instrument_${GOMLIR_INSTRUMENT}})
list(APPEND GOMLIR_FLAGS ${GOMLIR_INSTRUMENT_FLAGS})

# The headers hold upstream code only and are read from standard input, so that
# they name no checkout and ccache can share objects between checkouts.
foreach(name support mlir affine llvm)
  set(header ${PROJECT_SOURCE_DIR}/cmake/pch/${name}.h)
  set(output ${PROJECT_BINARY_DIR}/${name}.pch)
  add_custom_command(OUTPUT ${output} DEPENDS ${header} WORKING_DIRECTORY /
    COMMAND ${CMAKE_CXX_COMPILER} ${GOMLIR_FLAGS} -isystem ${LLVM_INCLUDE_DIR} -fpch-instantiate-templates
      -Xclang -fno-pch-timestamp -x c++-header - -o ${output} < ${header}
    COMMENT "Precompiling ${name}.h")
  add_custom_target(pch-${name} DEPENDS ${output})
endforeach()

add_custom_target(gomlir-generated)

function(gomlir_configure target pch)
  target_compile_options(${target} PRIVATE ${GOMLIR_FLAGS} ${GOMLIR_WARNINGS})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIR} ${PROJECT_BINARY_DIR})
  target_link_options(${target} PRIVATE -fuse-ld=lld -no-pie -Wl,--gc-sections,--as-needed,--build-id
    ${GOMLIR_INSTRUMENT_FLAGS})
  if(NOT pch)
    return()
  endif()
  add_dependencies(${target} pch-${pch})
  if(pch MATCHES "mlir|affine")
    add_dependencies(${target} gomlir-generated)
  endif()
  target_compile_options(${target} PRIVATE "SHELL:-include-pch ${PROJECT_BINARY_DIR}/${pch}.pch")
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/${pch}.pch)
endfunction()

# gomlir_library(NAME SOURCE... [PCH support|mlir|affine|llvm] [LINK LIBRARY...])
function(gomlir_library name)
  cmake_parse_arguments(ARG "" PCH LINK ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  gomlir_configure(${name} "${ARG_PCH}")
endfunction()

# gomlir_executable(NAME SOURCE... [PCH support|mlir|affine|llvm] [LINK LIBRARY...])
function(gomlir_executable name)
  cmake_parse_arguments(ARG "" PCH LINK ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
  gomlir_configure(${name} "${ARG_PCH}")
endfunction()

# Lets the tool load plugins, which link no library. It exports our symbols, MLIR's and those of LLVM's support library,
# and keeps even the unused parts of the libraries that a pass is likely to need.
function(gomlir_host_plugins target)
  set(whole GomlirGo GomlirGoAnalysis GomlirGoRT GomlirGoSSA GomlirGoTransforms MLIRAnalysis MLIRIR MLIRPass MLIRRewrite
    MLIRSideEffectInterfaces MLIRSupport MLIRTransformUtils MLIRTransforms)
  target_link_libraries(${target} PRIVATE ${whole})
  list(TRANSFORM whole REPLACE ".+" "$<TARGET_FILE:\\0>")
  list(JOIN whole "," whole)

  set(hidden ${LLVM_AVAILABLE_LIBS})
  list(REMOVE_ITEM hidden LLVMSupport)
  list(TRANSFORM hidden REPLACE ".+" "lib\\0.a")
  list(JOIN hidden ":" hidden)
  target_link_options(${target} PRIVATE
    -Wl,--whole-archive,${whole},--no-whole-archive -Wl,--export-dynamic,--exclude-libs,${hidden})
endfunction()

# gomlir_unit_test(NAME SOURCE... [PCH support|mlir|affine|llvm] [LINK LIBRARY...])
function(gomlir_unit_test name)
  gomlir_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# gomlir_tablegen(FILE.td OUTPUT "FLAGS" [OUTPUT "FLAGS"]...)
function(gomlir_tablegen source)
  set(LLVM_TARGET_DEFINITIONS ${source})
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs output flags)
    separate_arguments(flags)
    mlir_tablegen(${output} ${flags} EXTRA_INCLUDES ${PROJECT_SOURCE_DIR} ${MLIR_INCLUDE_DIRS})
  endwhile()
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_target(${name} DEPENDS ${TABLEGEN_OUTPUT})
  add_dependencies(gomlir-generated ${name})
endfunction()
