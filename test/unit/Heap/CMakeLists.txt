gomlir_runtime_test(HeapTests BytesTest.cpp HeapTest.cpp PacerTest.cpp)
