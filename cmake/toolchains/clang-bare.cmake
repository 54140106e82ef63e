# Any target without an operating system, with Clang and LLD. Set CMAKE_C_COMPILER_TARGET and GABION_RUST_TARGET.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
