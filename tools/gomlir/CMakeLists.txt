gomlir_executable(gomlir gomlir.cpp PCH support LINK GomlirDriver)
install(TARGETS gomlir)
