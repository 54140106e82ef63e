# One game for a desktop, a browser and a board. The toolchain chooses which; see docs/game.md.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(gabion_game C)
set(CMAKE_C_STANDARD 11)

set(GABION_FEATURES "voxel;collide;nav;fence;motion" CACHE STRING "")
add_subdirectory(../.. gabion)

add_library(logic STATIC logic/debris.c logic/drones.c logic/game.c logic/player.c logic/replay.c logic/world.c)
target_include_directories(logic PUBLIC logic)
target_link_libraries(logic PUBLIC gabion::gabion)

gabion_bake(logic ground.obj tessellate assets/island.geojson --grid 16 --delaunay
    --heights assets/island.asc --height-error 0.2)
gabion_bake(logic house.json shapes assets/house.obj --tolerance 0.04)
gabion_bake(logic roof.json shapes assets/roof.obj --tolerance 0.04)
gabion_bake(logic cables.obj fence assets/fence.json)
gabion_bake(logic baked_fence.h fence assets/fence.json)
# The bits are those of `enum kind` in logic/game.h.
gabion_bake(logic baked_level.h collide bake ground.obj house.json roof.json assets/scenery.obj
    --kinds region_1=1 --kinds region_2=2 --kinds region_3=4 --kinds house.json=8 --kinds roof.json=16
    --kinds wood=32 --kinds leaves=64 --kinds rock=128)
gabion_bake(logic baked_air.h nav bake ground.obj cables.obj assets/house.obj assets/roof.obj assets/scenery.obj
    --spacing 1 --bounds=-32,0,-32,32,12,32 --radius 0.4)

add_executable(game platform/minute.c)
target_link_libraries(game PRIVATE logic)

if(CMAKE_SYSTEM_NAME STREQUAL Generic)
    # The start-up code for QEMU's boards. On a real one, take your own.
    set(board "${gabion_SOURCE_DIR}/c_tests/runner")
    target_sources(game PRIVATE platform/firmware.c "${board}/cortex_m.c" "${board}/memory.c")
    target_include_directories(game PRIVATE "${board}" "${board}/../scenarios")
    target_compile_options(logic PUBLIC -ffreestanding -ffunction-sections -fdata-sections)
    target_link_options(game PRIVATE -nostdlib -T "${board}/cortex_m.ld")
    target_link_libraries(game PRIVATE gcc)
    return()
endif()

target_sources(game PRIVATE draw/draw.c draw/film.c draw/scene.c)
target_include_directories(game PRIVATE draw)

if(EMSCRIPTEN)
    target_sources(game PRIVATE platform/web.c)
    set_target_properties(game PROPERTIES SUFFIX .html LINK_DEPENDS "${PROJECT_SOURCE_DIR}/platform/web.html")
    target_link_options(game PRIVATE -sSINGLE_FILE -sMINIFY_HTML=0 -sMALLOC=emmalloc -sINITIAL_MEMORY=32MB
        --shell-file "${PROJECT_SOURCE_DIR}/platform/web.html")
else()
    find_package(SDL2 REQUIRED)
    target_sources(game PRIVATE platform/desktop.c)
    target_link_libraries(game PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
    add_custom_target(play COMMAND game USES_TERMINAL)
endif()
