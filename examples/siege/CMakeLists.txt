# cmake -S examples/siege -B build/siege && cmake --build build/siege && build/siege/siege
cmake_minimum_required(VERSION 3.21)
project(gabion_siege_example C)

add_subdirectory(../.. gabion)

add_executable(siege siege.c)
target_compile_features(siege PRIVATE c_std_99)
target_link_libraries(siege PRIVATE gabion::gabion $<$<BOOL:${UNIX}>:m>)
