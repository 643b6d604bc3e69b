// What every test includes: cmocka, and assertions about Sandtable's errors.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <sandtable/sandtable.h>

#define assert_ok(call)                                                                                            \
    do {                                                                                                           \
        if ((call) != SAND_OK) {                                                                                   \
            fail_msg("%s: %s", #call, sand_error_message());                                                       \
        }                                                                                                          \
    } while (0)

// The call must fail with `status`, and with `words` in its message.
#define assert_fails(call, status, words)                                                                          \
    do {                                                                                                           \
        assert_string_equal(sand_status_name(call), sand_status_name(status));                                     \
        if (!strstr(sand_error_message(), words)) {                                                                \
            fail_msg("\"%s\" does not say \"%s\"", sand_error_message(), words);                                   \
        }                                                                                                          \
    } while (0)
