// Stands in for libFuzzer in an ordinary build: tries each file that a pattern matches, once.
#include <assert.h>
#include <glob.h>
#include <stdio.h>

#include "fuzz/fuzz.h"

int main(int argc, char **argv)
{
    static uint8_t bytes[1 << 16];
    glob_t files;
    assert(argc == 2 && glob(argv[1], 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        FILE *file = fopen(files.gl_pathv[i], "rb");
        assert(file);
        LLVMFuzzerTestOneInput(bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
    }
    globfree(&files);
}
