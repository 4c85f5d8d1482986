find_package(GTest REQUIRED)

file(GLOB folders CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(list IN LISTS folders)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
