/* Entry point and output where there is a C library but no threads, as under Emscripten. */
#include <stdio.h>
#include <stdlib.h>

#include "runner.h"

void platform_print(const char *text) { fputs(text, stdout); }
void platform_exit(int code) { exit(code); }

cost platform_measure(void (*call)(void *job), void *job) {
    call(job);
    return (cost){0, 0};
}

void bare_run(scenario *s) { s->run(s); }

int main(void) { bare_main(); }
