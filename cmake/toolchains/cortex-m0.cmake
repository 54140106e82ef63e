# A Cortex-M0 or M0+, with arm-none-eabi-gcc.
set(GABION_RUST_TARGET thumbv6m-none-eabi CACHE STRING "")
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -mthumb")
include("${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake")
