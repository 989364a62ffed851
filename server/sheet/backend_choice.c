#include "sheet/backend_choice.h"

#include <stdlib.h>
#include <string.h>

#include "sheet/playback.h"

// A short log that runs the ink's passes, on a sheet that is no multiple of a tile.
static const char CHECK_LOG[] =
    "{\"inkpond\":1,\"kind\":\"ink\",\"width\":150,\"height\":90,\"seed\":3}\n"
    "{\"tick\":0,\"who\":1,\"op\":\"set\",\"flow\":0.9}\n"
    "{\"tick\":0,\"who\":1,\"op\":\"down\",\"tool\":\"pen\",\"x\":10,\"y\":40,\"size\":1}\n"
    "{\"tick\":0,\"who\":2,\"op\":\"down\",\"tool\":\"brush\",\"x\":60,\"y\":10,\"size\":1,\"load\":0.6,"
    "\"color\":\"#cc567c\"}\n"
    "{\"tick\":3,\"who\":1,\"op\":\"move\",\"x\":140,\"y\":50}\n"
    "{\"tick\":4,\"who\":1,\"op\":\"up\"}\n"
    "{\"tick\":8,\"who\":2,\"op\":\"move\",\"x\":80,\"y\":45}\n"
    "{\"tick\":16,\"who\":2,\"op\":\"move\",\"x\":70,\"y\":85}\n"
    "{\"tick\":17,\"who\":2,\"op\":\"up\"}\n"
    "{\"tick\":48,\"op\":\"end\"}\n";

const char *const BACKEND_NAMES[BACKEND_COUNT] = {"auto", "gl", "cpu"};

static bool hash_check_log(struct compute *compute, char hash[SNAPSHOT_HASH_SIZE], struct error *error)
{
    struct sheet *sheet = playback_text(compute, CHECK_LOG, PLAYBACK_TO_END, error);
    if (!sheet)
        return false;
    sheet_hash(sheet, hash);
    sheet_destroy(sheet);
    return !compute_failed(compute, error);
}

static bool hashes_match(struct compute *gl, struct compute *cpu, struct error *error)
{
    char on_gl[SNAPSHOT_HASH_SIZE], on_cpu[SNAPSHOT_HASH_SIZE];
    if (!hash_check_log(gl, on_gl, error) || !hash_check_log(cpu, on_cpu, error))
        return false;
    return strcmp(on_gl, on_cpu) == 0 ||
           error_set(error, "%s disagrees with the CPU on a test scene", compute_describe(gl));
}

struct compute *backend_open(const struct backend_options *options, struct error *why)
{
    struct compute *cpu = compute_create(
        &(struct compute_options){.backend = COMPUTE_CPU, .threads = options->threads, .simd = options->simd},
        why);
    if (!cpu)
        return NULL;
    if (options->backend == BACKEND_CPU) {
        error_set(why, "--backend cpu was given");
        return cpu;
    }

    bool gl_required = options->backend == BACKEND_GL;
    const char *fault = getenv("INKPOND_GL_FAULT");
    struct compute *gl = compute_create(
        &(struct compute_options){.backend = COMPUTE_GL,
                                  .allow_software_gl = gl_required,
                                  .dispatches_until_fault = fault ? strtol(fault, NULL, 10) : 0},
        why);
    if (gl && hashes_match(gl, cpu, why)) {
        compute_destroy(cpu);
        error_set(why, "%s, and it agrees with the CPU on a test scene",
                  gl_required ? "--backend gl was given" : "a GPU was found");
        return gl;
    }
    if (gl)
        compute_destroy(gl);
    if (!gl_required)
        return cpu;
    compute_destroy(cpu);
    error_set(why, "--backend gl cannot run: %s", why->text);
    return NULL;
}
