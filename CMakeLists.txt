cmake_minimum_required(VERSION 3.25)

find_program(CMAKE_C_COMPILER clang-22 REQUIRED)
find_program(CMAKE_CXX_COMPILER clang++-22 REQUIRED)
project(gomlir VERSION 0.1.0 LANGUAGES C CXX)

option(GOMLIR_PYTHON "Build the Python package, for a Python_EXECUTABLE that has nanobind" OFF)
set(GOMLIR_INSTRUMENT "" CACHE STRING "Build for `fuzz` or for `coverage`")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(FindToolchain)
include(AddGomlir)
include(InstallDevelopment)
enable_testing()

add_subdirectory(dialects)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(runtime)
if(GOMLIR_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  add_subdirectory(python)
endif()
add_subdirectory(packaging)
# pip builds no tests.
if(NOT SKBUILD)
  add_subdirectory(test)
endif()
