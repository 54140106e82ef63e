# What find_package(gabion) reads, once it is installed.
include("${CMAKE_CURRENT_LIST_DIR}/gabionTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/bake.cmake")
