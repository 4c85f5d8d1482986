# Installs what a plugin is built against.

include(CMakePackageConfigHelpers)

set(package ${PROJECT_BINARY_DIR}/package)
configure_file(${CMAKE_CURRENT_LIST_DIR}/GomlirConfig.cmake.in ${package}/GomlirConfig.cmake @ONLY)
write_basic_package_version_file(${package}/GomlirConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${package}/ DESTINATION lib/cmake/Gomlir COMPONENT development)

foreach(root ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  foreach(folder dialects lib/Conversion lib/Pipeline)
    install(DIRECTORY ${root}/${folder}/ DESTINATION include/gomlir/${folder} COMPONENT development
      FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td
      REGEX "/(CMakeFiles|Conversion/[A-Za-z]+)$" EXCLUDE)
  endforeach()
endforeach()
