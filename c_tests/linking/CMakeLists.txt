# A project that takes Gabion in by one of the three routes. The steps in .ci copy it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(ROUTE STREQUAL add_subdirectory)
    add_subdirectory("${CHECKOUT}" gabion)
elseif(ROUTE STREQUAL FetchContent)
    include(FetchContent)
    FetchContent_Declare(gabion GIT_REPOSITORY "file://${CHECKOUT}" GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(gabion)
else()
    find_package(gabion 1.0 REQUIRED)
endif()

add_executable(static main.c)
target_link_libraries(static PRIVATE gabion::gabion)

# Only built when it is asked for, since it needs the command.
if(BAKE)
    add_executable(baked baked.c)
    target_link_libraries(baked PRIVATE gabion::gabion)
    gabion_bake(baked boxes.json boxes "a ramp.obj" --max-boxes 2)
    gabion_bake(baked level.h collide bake boxes.json "a ramp.obj" "--kinds=a ramp.obj=2")
elseif(NOT COMMAND gabion_bake)
    message(FATAL_ERROR "This route does not give gabion_bake.")
endif()

if(TARGET gabion::shared)
    add_executable(shared main.c)
    target_link_libraries(shared PRIVATE gabion::shared)
endif()
