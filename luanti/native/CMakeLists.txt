# Gabion's Lua bindings. Built by itself, this gives the library that the mod loads. Added to the engine's build with
# add_subdirectory, it gives the static target gabion_luanti, and links the engine to it. See docs/luanti.md.
cmake_minimum_required(VERSION 3.21)
project(gabion_luanti LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

add_subdirectory(../.. gabion EXCLUDE_FROM_ALL)

# The engine's build has set this already. Lua itself is never linked: the server has the one copy.
if(NOT LUA_INCLUDE_DIR)
    find_path(LUA_INCLUDE_DIR lauxlib.h PATH_SUFFIXES luajit-2.1 luajit-2.0 lua5.1 REQUIRED)
endif()

set(sources binding.cpp boxes.cpp fences.cpp
    paths/bindings.cpp paths/chart.cpp paths/obstacles.cpp paths/search.cpp)
if(PROJECT_IS_TOP_LEVEL)
    add_library(gabion_luanti MODULE ${sources})
    set_target_properties(gabion_luanti PROPERTIES PREFIX "" OUTPUT_NAME gabion_native)
    if(APPLE)
        target_link_options(gabion_luanti PRIVATE LINKER:-undefined,dynamic_lookup)
    endif()
else()
    add_library(gabion_luanti STATIC ${sources})
    # The client holds a server too, so it needs the bindings even if it never hosts a game.
    foreach(engine luanti luantiserver minetest minetestserver)
        if(TARGET ${engine})
            target_link_libraries(${engine} gabion_luanti)
        endif()
    endforeach()
endif()

target_compile_features(gabion_luanti PRIVATE cxx_std_17)
target_include_directories(gabion_luanti INTERFACE .)
target_include_directories(gabion_luanti SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(gabion_luanti PRIVATE gabion::gabion)
