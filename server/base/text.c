#include "base/text.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/sentence.h"

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7f;
}

bool text_check(const char *what, const char *text, int least, int most, struct error *error)
{
    int characters = 0;
    for (const unsigned char *c = (const unsigned char *)text; c && *c; c++) {
        if (is_control((char)*c) || (c[0] == 0xc2 && c[1] < 0xa0))
            return error_set_code(error, CONTROL_CHARACTER, what);
        characters += (*c & 0xc0) != 0x80;
    }
    return (characters >= least && characters <= most) ||
           error_set_code(error, TEXT_LENGTH, what, least, most);
}

void text_shorten(const char *text, int most, char *line)
{
    for (int characters = 0; *text && (characters += (*text & 0xc0) != 0x80) <= most; text++)
        *line++ = (char)(is_control(*text) ? ' ' : *text);
    *line = '\0';
}

// In lower case. Moves `text` past it, and gives 0 at the end.
static wint_t next_letter(const char **text)
{
    wchar_t letter;
    for (size_t size; (size = mbrtowc(&letter, *text, strlen(*text) + 1, &(mbstate_t){0})) && size <= 4;) {
        *text += size;
        if (iswalnum(letter))
            return towlower(letter);
    }
    return 0;
}

bool text_matches_loosely(const char *one, const char *other)
{
    if (strcmp(one, other) == 0)
        return true;
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(unicode);
    int alike = 0;
    wint_t letter, others;
    while ((letter = next_letter(&one)) == (others = next_letter(&other)) && letter)
        alike++;
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return alike > 0 && letter == others;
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
