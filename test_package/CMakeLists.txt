cmake_minimum_required(VERSION 3.21)
project(version C)

find_package(gabion REQUIRED)
add_executable(version version.c)
target_link_libraries(version PRIVATE gabion::gabion)
