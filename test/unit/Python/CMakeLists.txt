if(GOMLIR_PYTHON)
  gomlir_unit_test(PythonTests GuardTest.cpp LifetimeTest.cpp PCH mlir LINK GomlirPythonSupport)
endif()
