execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

gomlir_library(GomlirPythonSupport
  src/Guard.cpp
  src/Lifetime.cpp
  PCH mlir
  LINK GomlirSupport MLIRIR)
# See Lifetime.h.
target_link_options(GomlirPythonSupport INTERFACE -Wl,--wrap=free,--wrap=_ZdlPv,--wrap=_ZdlPvm)

nanobind_add_module(gomlir-python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS NB_DOMAIN gomlir
  src/Analyses.cpp
  src/Attributes.cpp
  src/Builder.cpp
  src/Handles.cpp
  src/IR.cpp
  src/Module.cpp)
target_link_libraries(gomlir-python PRIVATE GomlirPipeline GomlirPythonSupport MLIRBytecodeWriter MLIRParser)
add_dependencies(gomlir-python gomlir-generated)

# nanobind needs exceptions, and so a precompiled header of its own.
set(flags ${GOMLIR_FLAGS})
list(REMOVE_ITEM flags -fno-exceptions)
target_compile_options(gomlir-python PRIVATE ${flags} ${GOMLIR_WARNINGS} "SHELL:-Xclang -fno-pch-timestamp")
target_precompile_headers(gomlir-python PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/mlir.h)
target_compile_definitions(gomlir-python PRIVATE GOMLIR_VERSION="${PROJECT_VERSION}")
target_include_directories(gomlir-python PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(gomlir-python SYSTEM PRIVATE ${LLVM_INCLUDE_DIR} ${PROJECT_BINARY_DIR})
# It exports nothing of LLVM, so that other modules may bring their own.
target_link_options(gomlir-python PRIVATE -fuse-ld=lld -Wl,--gc-sections,--as-needed,--exclude-libs,ALL
  ${GOMLIR_INSTRUMENT_FLAGS})

set(package ${CMAKE_CURRENT_BINARY_DIR}/gomlir)
set_target_properties(gomlir-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
# For pip, the prefix is the package's folder, which so gets `bin` and `lib` too.
install(TARGETS gomlir-python LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

# The same layout, of links, makes the package usable from the build folder.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/gomlir gomlir/*.py gomlir/*.pyi gomlir/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/gomlir/${source} ${package}/${source} SYMBOLIC)
endforeach()
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${package}/bin SYMBOLIC)

add_custom_target(python-stubs
  COMMAND ${Python_EXECUTABLE} -m nanobind.stubgen --quiet --include-private --import ${CMAKE_CURRENT_BINARY_DIR}
    --module gomlir._core --output-file ${CMAKE_CURRENT_SOURCE_DIR}/gomlir/_core.pyi
  DEPENDS gomlir-python)
