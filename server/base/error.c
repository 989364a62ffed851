#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Errors quote their input, and travel on in JSON and in log lines: keep them one line of whole characters.
static void sanitize(char *text, bool truncated)
{
    size_t length = strlen(text);
    if (truncated) {
        while (--length > 0 && (text[length] & 0xc0) == 0x80)
            ;
        text[length] = '\0';
    }
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ')
            text[i] = ' ';
}

bool error_set(struct error *error, const char *format, ...)
{
    struct error fresh = {0};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    sanitize(fresh.text, length >= (int)sizeof fresh.text);
    *error = fresh;
    return false;
}
