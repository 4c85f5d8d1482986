# Manual pages, shell completion, and CPack's .deb and .tar.gz.

# pip's prefix is the package's folder, and its data go to the environment's.
set(share share)
if(SKBUILD)
  set(share ${SKBUILD_DATA_DIR}/share)
endif()

set(tools gomlir go-lsp-server go-opt go-reduce go-translate)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
add_custom_command(OUTPUT man1/gomlir.1 DEPENDS ${tools} write_pages.py
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/write_pages.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} man1
    ${PROJECT_VERSION})
add_custom_target(man-pages ALL DEPENDS man1/gomlir.1)

install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man1 DESTINATION ${share}/man)
install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME gomlir)
install(FILES completion.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _gomlir)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${share}/doc/gomlir)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${share}/doc/gomlir)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The gomlir developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Go compiler on MLIR and LLVM")
set(CPACK_PACKAGE_DESCRIPTION
  "Compiles unmodified Go 1.26 for Linux on x86-64, ARM64 and RISC-V.\nIt needs that release of Go on PATH.")
set(CPACK_PACKAGE_FILE_NAME gomlir-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "lld-${LLVM_VERSION_MAJOR}, libc6-dev, libgcc-12-dev")
set(cross "")
foreach(machine x86_64:amd64 aarch64:arm64 riscv64:riscv64)
  if(NOT machine MATCHES "^${CMAKE_SYSTEM_PROCESSOR}:")
    string(REGEX REPLACE ".*:(.*)" "libc6-dev-\\1-cross, libgcc-12-dev-\\1-cross, " packages ${machine})
    string(APPEND cross ${packages})
  endif()
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${cross}qemu-user")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-${LLVM_VERSION_MAJOR}, gdb, libmlir-${LLVM_VERSION_MAJOR}-dev, python3")
include(CPack)
