# With glibc's allocator, a tenth of a build's time goes to malloc and free.
find_library(JEMALLOC libjemalloc.a REQUIRED)
gomlir_executable(gomlir gomlir.cpp PCH support LINK GomlirDriver ${JEMALLOC})
gomlir_host_plugins(gomlir)
install(TARGETS gomlir)
