# A Cortex-M4 or M7 with a floating-point unit, with arm-none-eabi-gcc.
set(GABION_RUST_TARGET thumbv7em-none-eabihf CACHE STRING "")
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16")
include("${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake")
