# Gabion for C and C++ projects. Gives the targets gabion::gabion (static) and gabion::shared; see docs/embedding.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(gabion VERSION ${version} LANGUAGES C
    DESCRIPTION "Voxels, collision boxes, convex parts, collisions, 3D paths, tessellation, fences and motion, without allocation")

# Meson configures a subproject as if it were the top one, after a file of its own that sets this.
set(in_meson ${MESON_PS_LOADED})
set(is_alone ${PROJECT_IS_TOP_LEVEL})
if(in_meson)
    set(is_alone OFF)
endif()

include(CMakeDependentOption)
include(GNUInstallDirs)
include(cmake/bake.cmake)
include(cmake/rust.cmake)

get_property(shared_is_possible GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
cmake_dependent_option(GABION_SHARED "Build the shared library too" ON shared_is_possible OFF)
option(GABION_INSTALL "Add Gabion to the install step" ${is_alone})
set(GABION_FEATURES "voxel;boxes;shapes;collide;nav;tess;fence;motion" CACHE STRING "The modules to build, and optionally micromath")
set(GABION_OPT_LEVEL "" CACHE STRING "3 for speed or s for size; empty means s for MinSizeRel and 3 otherwise")
set(GABION_CODE "" CACHE STRING "small or fast; empty means small on microcontrollers and fast elsewhere")
set(GABION_RUST_TARGET "" CACHE STRING "Rust's name for the target; empty means that of the C compiler")
set(GABION_RUSTFLAGS "" CACHE STRING "More flags for rustc, separated by spaces")
set(GABION_CARGO_FLAGS "" CACHE STRING "More flags for Cargo, as a list")
set(GABION_CARGO_DIR cargo CACHE STRING "Where Cargo builds; projects that are built in turn may share one")

gabion_add_rust_object(object helpers)

function(gabion_add_library target kind alias)
    add_library(${target} ${kind} "${object}")
    add_library(gabion::${alias} ALIAS ${target})
    add_dependencies(${target} gabion_rust)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C EXPORT_NAME ${alias})
    target_include_directories(${target} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

set(libraries gabion)
gabion_add_library(gabion STATIC gabion)
if(in_meson)
    # Meson tells whether a library may go into a shared one by the flags of its sources, so it gets one.
    file(CONFIGURE OUTPUT empty.c CONTENT "typedef int gabion_empty;\n")
    target_sources(gabion PRIVATE "${PROJECT_BINARY_DIR}/empty.c")
    set_target_properties(gabion PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(helpers)
    # That archive holds the library too.
    add_custom_command(TARGET gabion POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy "${helpers}" "$<TARGET_FILE:gabion>" VERBATIM)
endif()

if(GABION_SHARED)
    list(APPEND libraries gabion_shared)
    gabion_add_library(gabion_shared SHARED shared)
    target_link_libraries(gabion_shared PRIVATE ${helpers})
    set_target_properties(gabion_shared PROPERTIES
        OUTPUT_NAME gabion VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(CMAKE_IMPORT_LIBRARY_SUFFIX STREQUAL CMAKE_STATIC_LIBRARY_SUFFIX)
        set_target_properties(gabion_shared PROPERTIES IMPORT_SUFFIX .dll${CMAKE_IMPORT_LIBRARY_SUFFIX})
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT GABION_INSTALL)
        set_target_properties(gabion_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endif()

if(GABION_INSTALL)
    include(cmake/install.cmake)
endif()
