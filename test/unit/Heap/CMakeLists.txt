gomlir_unit_test(HeapTests BytesTest.cpp HeapTest.cpp PacerTest.cpp LINK GTest::gmock_main gort-host)
