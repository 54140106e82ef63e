# The Game Boy Advance, or another ARM7TDMI, with arm-none-eabi-gcc.
set(GABION_RUST_TARGET thumbv4t-none-eabi CACHE STRING "")
set(CMAKE_C_FLAGS_INIT "-mcpu=arm7tdmi -mthumb")
include("${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake")
