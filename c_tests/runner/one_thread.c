/* Entry point and output where there is a C library but no threads, as under Emscripten. */
#include <stdio.h>
#include <stdlib.h>

#include "runner.h"

void platform_print(const char *text) { fputs(text, stdout); }
void platform_exit(int code) { exit(code); }

int main(void) { bare_main(); }
