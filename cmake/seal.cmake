# Turns what Cargo built into one object that shows only gabion_ symbols. Run with `cmake -P`.
#
# Cargo's ARCHIVE holds the library, which is also given alone as COMPILED, and Rust's helper routines. Among those are
# weak copies of fmod, cbrt, memset and soft-float, which would take the place of the program's own.
#
# On ELF, the helpers that the library calls are merged into OUTPUT and made private, so that no routine of the
# platform can change a result. Other formats have no such merge: there the C compiler's helpers serve.
cmake_minimum_required(VERSION 3.21)

set(draft "${OUTPUT}.draft")
file(READ "${COMPILED}" magic LIMIT 4 HEX)
if(magic STREQUAL 7f454c46)
    execute_process(COMMAND "${NM}" -g "${COMPILED}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL " T gabion_[a-z0-9_]+" roots "${symbols}")
    list(TRANSFORM roots REPLACE " T " "--undefined=")
    # GNU's linkers for these two assume 64 bits.
    if(RUST_TARGET MATCHES "^riscv32")
        set(emulation -m elf32lriscv)
    elseif(RUST_TARGET MATCHES "^i.86")
        set(emulation -m elf_i386)
    endif()
    # GNU's linker warns if this note is in some objects only, and bare-metal compilers write none.
    if(RUST_TARGET MATCHES "-none")
        set(stack_note -R .note.GNU-stack)
    endif()
    # Copies are left to the firmware's own routines, which it holds anyway. On ARM, rustc calls them by other names.
    set(copies memcpy memmove memcmp __aeabi_memcpy __aeabi_memcpy4 __aeabi_memcpy8 __aeabi_memmove __aeabi_memmove4
        __aeabi_memmove8)
    list(TRANSFORM copies PREPEND --wrap= OUTPUT_VARIABLE set_aside)
    # Rust's prebuilt code names an unwinding routine, though nothing here unwinds. It is set to none, and its section
    # group is dissolved so that a second Rust library keeps its own.
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${LINKER}" ${emulation} -r --gc-sections ${roots} ${set_aside}
        --defsym=rust_eh_personality=0 "${COMPILED}" "${ARCHIVE}" -o "${draft}")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
        "${OBJCOPY}" --wildcard --keep-global-symbol=gabion_* -R .group -R .llvmbc -R .llvmcmd ${stack_note} "${draft}")
    execute_process(COMMAND "${NM}" -u "${draft}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "__wrap_[a-z0-9_]+" wrapped "${symbols}")
    foreach(name IN LISTS wrapped)
        string(REGEX MATCH "mem[a-z]+" plain ${name})
        execute_process(COMMAND "${OBJCOPY}" --redefine-sym ${name}=${plain} "${draft}" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
else()
    file(COPY_FILE "${COMPILED}" "${draft}")
endif()

# Left untouched if it is the same, so that nothing is linked again.
file(COPY_FILE "${draft}" "${OUTPUT}" ONLY_IF_DIFFERENT)
file(REMOVE "${draft}")
