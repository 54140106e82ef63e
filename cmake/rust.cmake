# Has Cargo build the library as one object file that behaves like one written in C.

find_program(GABION_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
    NO_CMAKE_FIND_ROOT_PATH)
if(NOT GABION_CARGO)
    message(FATAL_ERROR "Building Gabion needs Rust. Install it from https://rustup.rs, or set GABION_CARGO.")
endif()

function(gabion_find_host result)
    execute_process(COMMAND "${GABION_CARGO}" -vV OUTPUT_VARIABLE about COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "host: ([^\r\n]+)" line "${about}")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Rust's name for the processor that the C compiler builds for, or nothing.
function(gabion_guess_processor result)
    set(name "${CMAKE_SYSTEM_PROCESSOR}")
    if(CMAKE_OSX_ARCHITECTURES)
        set(name "${CMAKE_OSX_ARCHITECTURES}")
    elseif(MSVC)
        set(name "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
    endif()
    string(TOLOWER "${name}" name)
    set(${result} "" PARENT_SCOPE)
    if(name MATCHES "^(x86_64|amd64|x64|x86|i[3-6]86)$" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
        set(${result} i686 PARENT_SCOPE)
    elseif(name MATCHES "^(x86_64|amd64|x64)$")
        set(${result} x86_64 PARENT_SCOPE)
    elseif(name MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        set(${result} aarch64 PARENT_SCOPE)
    endif()
endfunction()

function(gabion_choose_target result)
    gabion_guess_processor(processor)
    if(GABION_RUST_TARGET)
        set(target "${GABION_RUST_TARGET}")
    elseif(EMSCRIPTEN)
        set(target wasm32-unknown-emscripten)
    elseif(processor AND MINGW)
        set(target ${processor}-pc-windows-gnu)
    elseif(processor AND WIN32)
        set(target ${processor}-pc-windows-msvc)
    elseif(processor AND ANDROID)
        set(target ${processor}-linux-android)
    elseif(processor AND CMAKE_SYSTEM_NAME STREQUAL Darwin)
        set(target ${processor}-apple-darwin)
    elseif(NOT CMAKE_CROSSCOMPILING AND NOT APPLE)
        gabion_find_host(target)
        if(processor)
            string(REGEX REPLACE "^[^-]+-(.*)" "${processor}-\\1" target "${target}")
        endif()
    else()
        message(FATAL_ERROR "Set GABION_RUST_TARGET to the one of `rustc --print target-list` that you build for.")
    endif()
    set(${result} "${target}" PARENT_SCOPE)
endfunction()

# Adds the target gabion_rust. It makes `object_result`, which needs the archive `helpers_result` if that is not empty.
function(gabion_add_rust_object object_result helpers_result)
    gabion_choose_target(target)
    set(opt_level "${GABION_OPT_LEVEL}")
    if(opt_level STREQUAL "")
        set(opt_level 3)
        if(CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
            set(opt_level s)
        endif()
    endif()
    string(JOIN "," features ${GABION_FEATURES})
    string(REGEX REPLACE "^.*/|\\.json$" "" target_name "${target}")

    # Cargo remembers every set of options that it has built, so each needs an output of its own.
    string(MD5 options_id "${PROJECT_SOURCE_DIR} ${target} ${features} ${opt_level} ${GABION_CODE} \
        ${GABION_RUSTFLAGS} ${GABION_CARGO_FLAGS}")
    get_filename_component(cargo_dir "${GABION_CARGO_DIR}" ABSOLUTE BASE_DIR "${PROJECT_BINARY_DIR}")
    set(compiled "${cargo_dir}/${options_id}.o")
    set(object "${PROJECT_BINARY_DIR}/gabion${CMAKE_C_OUTPUT_EXTENSION}")
    set(archive "${cargo_dir}/${target_name}/dist/libgabion.a")
    set(helpers "")
    if(target MATCHES msvc)
        # Microsoft's libraries have no 128-bit division, and here Rust's helpers hold no math functions.
        set(archive "${cargo_dir}/${target_name}/dist/gabion.lib")
        set(helpers "${archive}")
    endif()

    set(environment CARGO_PROFILE_DIST_OPT_LEVEL=${opt_level} GABION_CODE=${GABION_CODE} --unset=MAKEFLAGS)
    if(GABION_RUSTFLAGS)
        list(APPEND environment "RUSTFLAGS=${GABION_RUSTFLAGS}")
    endif()
    set(recipe
        COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${GABION_CARGO}" rustc --crate-type staticlib --profile dist
            --manifest-path ffi/lib/Cargo.toml --target "${target}" --target-dir "${cargo_dir}" --no-default-features
            "--features=${features}" ${GABION_CARGO_FLAGS} -- "--emit=obj=${compiled}"
        COMMAND "${CMAKE_COMMAND}" "-DCOMPILED=${compiled}" "-DARCHIVE=${archive}" "-DOUTPUT=${object}"
            "-DRUST_TARGET=${target_name}" "-DNM=${CMAKE_NM}" "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
            -P cmake/seal.cmake
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMENT "Building Gabion for ${target_name}"
        VERBATIM)
    if(in_meson)
        # Meson links only the OUTPUT of a command, and runs that only when what it DEPENDS on has changed.
        file(GLOB_RECURSE sources core/*.rs core/*.toml ffi/*.rs ffi/*.toml)
        add_custom_command(OUTPUT "${object}" ${recipe}
            DEPENDS ${sources} "${PROJECT_SOURCE_DIR}/Cargo.toml" "${PROJECT_SOURCE_DIR}/Cargo.lock")
        add_custom_target(gabion_rust DEPENDS "${object}")
    else()
        add_custom_target(gabion_rust ${recipe} BYPRODUCTS "${object}" ${helpers})
    endif()
    set_source_files_properties("${object}" PROPERTIES EXTERNAL_OBJECT ON GENERATED ON)
    set(${object_result} "${object}" PARENT_SCOPE)
    set(${helpers_result} "${helpers}" PARENT_SCOPE)
    set(GABION_RESOLVED_TARGET "${target_name}" PARENT_SCOPE)
endfunction()
