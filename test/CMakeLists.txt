find_package(GTest REQUIRED)

# gomlir_runtime_test(NAME SOURCE...) also makes NAME-thread and NAME-address, under those sanitizers.
function(gomlir_runtime_test name)
  # The runtime has a main too, so GoogleTest's comes first.
  gomlir_unit_test(${name} ${ARGN} LINK GTest::gmock_main gort-host)
  foreach(sanitizer thread address)
    gomlir_unit_test(${name}-${sanitizer} ${ARGN} LINK GTest::gmock_main gort-${sanitizer})
    set_target_properties(${name}-${sanitizer} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(list IN LISTS folders)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(Fuzz)

foreach(source Plugins/Inputs/Faults.cpp ../examples/plugin/src/Shake.cpp)
  cmake_path(GET source STEM name)
  add_library(${name} MODULE ${source})
  gomlir_configure(${name} mlir)
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins LINK_OPTIONS "-fuse-ld=lld;-Wl,-z,now")
endforeach()

find_program(LIT NAMES lit-22 lit REQUIRED)
add_test(NAME lit
  COMMAND ${LIT} -sv ${CMAKE_CURRENT_SOURCE_DIR} -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS_BINARY_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 3600)

if(GOMLIR_PYTHON)
  add_test(NAME pytest COMMAND ${Python_EXECUTABLE} -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(pytest PROPERTIES ENVIRONMENT GOMLIR_BUILD=${PROJECT_BINARY_DIR})
endif()
