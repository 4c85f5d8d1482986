add_subdirectory(Go/IR)
add_subdirectory(Go/Transforms)
add_subdirectory(GoRT/IR)
add_subdirectory(GoSSA/IR)
