# `./dev lint` installs clang-tidy's headers and builds this.
add_library(tidy-plugin MODULE EXCLUDE_FROM_ALL OwnCodeOnly.cpp)
gomlir_configure(tidy-plugin "")
set_target_properties(tidy-plugin PROPERTIES LINK_OPTIONS -fuse-ld=lld LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
