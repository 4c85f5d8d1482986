gomlir_unit_test(HeapTests BytesTest.cpp HeapTest.cpp PacerTest.cpp LINK gort-host)
