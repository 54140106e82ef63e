# cmake -S examples/bullet -B build/bullet && cmake --build build/bullet && build/bullet/drop
cmake_minimum_required(VERSION 3.21)
project(gabion_bullet_example CXX)

find_package(Bullet REQUIRED)
add_subdirectory(../.. gabion)

set(examples drop ramp peg)
if(UNIX)
    list(APPEND examples host)
    add_executable(spectator spectator.cpp)
    target_compile_features(spectator PRIVATE cxx_std_17)
    target_link_libraries(spectator PRIVATE gabion::gabion)
endif()

foreach(example IN LISTS examples)
    add_executable(${example} ${example}.cpp)
    target_compile_features(${example} PRIVATE cxx_std_17)
    target_include_directories(${example} SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(${example} PRIVATE gabion::gabion ${BULLET_LIBRARIES})
endforeach()
