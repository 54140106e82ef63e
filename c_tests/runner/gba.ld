/* The Game Boy Advance's real memory. The stack has the inner 32 KiB of RAM, where the BIOS puts it. */
MEMORY {
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    RAM (rw) : ORIGIN = 0x02000000, LENGTH = 256K
}

ENTRY(header)

SECTIONS {
    .text : { KEEP(*(.header)) *(.text .text.* .glue_7 .glue_7t .v4_bx .rodata .rodata.*) . = ALIGN(4); } > ROM
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > ROM
    .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > RAM
    data_image = LOADADDR(.data);
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
