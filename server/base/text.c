#include "base/text.h"

#include <string.h>

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7f;
}

bool text_check(const char *what, const char *text, int least, int most, struct error *error)
{
    int characters = 0;
    for (const unsigned char *c = (const unsigned char *)text; c && *c; c++) {
        if (is_control((char)*c) || (c[0] == 0xc2 && c[1] < 0xa0))
            return error_set(error, "\"%s\" holds a control character", what);
        characters += (*c & 0xc0) != 0x80;
    }
    return (characters >= least && characters <= most) ||
           error_set(error, "\"%s\" must be text of %d to %d characters", what, least, most);
}

void text_shorten(const char *text, int most, char *line)
{
    for (int characters = 0; *text && (characters += (*text & 0xc0) != 0x80) <= most; text++)
        *line++ = (char)(is_control(*text) ? ' ' : *text);
    *line = '\0';
}

// Windows forbids the most. A leading dot would hide the file.
void text_append_file_name(struct buffer *path, const char *name)
{
    for (const char *c = name; *c; c++) {
        bool forbidden = is_control(*c) || strchr("/\\:*?\"<>|", *c) || (c == name && *c == '.');
        buffer_append(path, forbidden ? "_" : c, 1);
    }
    buffer_append(path, "", 1);
}
