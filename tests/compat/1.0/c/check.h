#ifndef COMPAT_CHECK_H
#define COMPAT_CHECK_H

#include <stdio.h>

#define CHECK(condition) check((condition) != 0, #condition, __LINE__)

static int failures = 0;

static void check(int holds, const char* text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, text);
        ++failures;
    }
}

#endif
