gomlir_unit_test(CheckTests ConstantTest.cpp ImportTest.cpp TypesTest.cpp PCH support LINK GomlirCheck)
