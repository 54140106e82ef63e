# gabion_bake(TARGET OUTPUT ARGUMENT...) runs `gabion ARGUMENT... -o OUTPUT` before TARGET is compiled, and again when
# an input changes. TARGET can include the outputs by their names. See docs/embedding.md.

set(GABION_COMMAND "" CACHE FILEPATH "The gabion command for gabion_bake; empty means to build it, or find it on the PATH")

# The command runs on this machine, whatever the build is for.
function(gabion_find_command result)
    get_filename_component(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
    if(GABION_COMMAND)
        set(command "${GABION_COMMAND}")
    elseif(EXISTS "${sources}/cli/Cargo.toml")
        get_filename_component(cargo_dir "${GABION_CARGO_DIR}" ABSOLUTE BASE_DIR "${gabion_BINARY_DIR}")
        set(command "${cargo_dir}/release/gabion")
        if(CMAKE_HOST_WIN32)
            string(APPEND command .exe)
        endif()
        set(environment MAKEFLAGS CARGO_BUILD_TARGET)
        if(CMAKE_CROSSCOMPILING)
            list(APPEND environment CC CXX AR CFLAGS CXXFLAGS RUSTFLAGS)
        endif()
        list(TRANSFORM environment PREPEND --unset=)
        if(NOT TARGET gabion_command)
            add_custom_target(gabion_command
                COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${GABION_CARGO}" build --release --locked
                    --package gabion-cli --target-dir "${cargo_dir}"
                BYPRODUCTS "${command}" WORKING_DIRECTORY "${sources}" COMMENT "Building the gabion command" VERBATIM)
        endif()
    else()
        find_program(installed_gabion gabion NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
        if(NOT installed_gabion)
            message(FATAL_ERROR "gabion_bake needs the gabion command. Put it on the PATH, or set GABION_COMMAND.")
        endif()
        set(command "${installed_gabion}")
    endif()
    set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(gabion_bake target output)
    gabion_find_command(command)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_baked")
    file(MAKE_DIRECTORY "${folder}")
    get_target_property(earlier_outputs ${target} SOURCES)

    # It runs in the folder of the outputs, so the names of sources become absolute, also in `--kinds=sea.obj=2`.
    set(arguments "")
    set(inputs "")
    foreach(argument IN LISTS ARGN)
        string(REGEX MATCH "^(--[^=]*=)?([^=]*)(.*)$" parts "${argument}")
        set(flag "${CMAKE_MATCH_1}")
        set(name "${CMAKE_MATCH_2}")
        set(rest "${CMAKE_MATCH_3}")
        get_filename_component(source "${name}" ABSOLUTE)
        if("${folder}/${name}" IN_LIST earlier_outputs)
            list(APPEND inputs "${folder}/${name}")
        elseif(name MATCHES "\\.[A-Za-z0-9]+$" AND (EXISTS "${source}" OR IS_ABSOLUTE "${name}"))
            list(APPEND inputs "${source}")
            set(argument "${flag}${source}${rest}")
        endif()
        list(APPEND arguments "${argument}")
    endforeach()

    add_custom_command(OUTPUT "${folder}/${output}" COMMAND "${command}" ${arguments} -o "${output}"
        DEPENDS "${command}" ${inputs} WORKING_DIRECTORY "${folder}" COMMENT "Baking ${output}" VERBATIM)
    # Without this, a baked .obj would be taken for compiled code.
    set_source_files_properties("${folder}/${output}" PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(${target} PRIVATE "${folder}/${output}")
    target_include_directories(${target} PRIVATE "${folder}")
    if(TARGET gabion_command)
        add_dependencies(${target} gabion_command)
    endif()
endfunction()
