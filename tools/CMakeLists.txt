add_subdirectory(gomlir)
add_subdirectory(go-opt)
add_subdirectory(go-translate)
add_subdirectory(gort-tblgen)
