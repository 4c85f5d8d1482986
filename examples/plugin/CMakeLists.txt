# cmake -B build -DCMAKE_PREFIX_PATH=WHERE_GOMLIR_IS_INSTALLED && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(Shake LANGUAGES CXX)

find_package(Gomlir 0.1 REQUIRED)
gomlir_add_plugin(Shake src/Shake.cpp)
