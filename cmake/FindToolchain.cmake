# Finds LLVM, MLIR and ccache.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Debian's static MLIR libraries pull in the shared libLLVM, whose loading would
# take most of a short run. Cut that edge and name LLVM's archives instead.
foreach(target IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  if(libraries AND "LLVM" IN_LIST libraries)
    list(REMOVE_ITEM libraries LLVM)
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries} LLVMSupport)
  endif()
endforeach()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ccache)
endif()
