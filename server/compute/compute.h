// Fields of 32-bit words, and kernels run over them: as SIMD C on threads, or as GLSL compute shaders.
// Both back ends give the same bits. shaders/README.md says how to write and declare a kernel.
//
// A `struct compute` and everything made from it belong to the thread that created it, except in
// compute_each(). Any number may exist.
// Calls take effect in the order they are made, and only those that say so wait for a GPU.
// Failure is sticky: after one, calls do nothing and reads give zeros, so ask compute_failed() once a tick.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "compute/kernel.h"

enum compute_backend { COMPUTE_CPU, COMPUTE_GL };

struct compute_options {
    enum compute_backend backend;
    int threads;            // CPU: the calling thread included; 0 is one a core
    const char *simd;       // CPU: "portable", "sse2", "avx2" or "avx512"; NULL is the widest that runs here
    bool allow_software_gl; // GL: accept a renderer such as llvmpipe, which is slower than the CPU back end
    long dispatches_until_fault; // GL: for trying out what follows a lost context; 0 is never
};

struct compute;

// NULL, with the reason, if this machine cannot provide what the options ask for.
struct compute *compute_create(const struct compute_options *options, struct error *error);

// Destroy its fields and readbacks first. Accepts NULL.
void compute_destroy(struct compute *compute);

// Such as "CPU, AVX-512, 2 threads" or "GL, <renderer>". Lives as long as `compute`.
const char *compute_describe(const struct compute *compute);

// The vendor and version of the OpenGL driver. Empty on the CPU.
const char *compute_describe_driver(const struct compute *compute);

// Whether memory has run out, a kernel has failed to compile, or GL has had an error or lost its context.
bool compute_failed(struct compute *compute, struct error *error);

// Ends a failure that was only a lack of memory for a new field, and says whether it did. Every call since
// then has done nothing, so whatever those calls were for must have been destroyed.
bool compute_recover(struct compute *compute);

// What has been asked of a GPU so far. On the CPU these stay zero.
struct compute_counts {
    int64_t dispatches;
    int64_t uploaded_bytes; // fields, lists and uniforms
    int64_t bindings;       // of a field to a slot
    int64_t waits;          // calls that block until the GPU has caught up
};
struct compute_counts compute_counts(const struct compute *compute);

// Call it before each tick to make GL behave like a GPU that is at least a tick behind: until the next call,
// no poll finds a readback that is started from now on. llvmpipe is never behind, which would hide waits.
void compute_simulate_lag(struct compute *compute);

// The values of compute_options.simd that run on this machine, narrowest first; NULL past the last.
const char *compute_simd_name(int index);

// ---- Fields

// A width x height grid of words, all zero at first, inside an apron of COMPUTE_APRON zeros on every side.
// On the CPU, pages that were never written take no memory.
struct compute_field;

// Each side is from 1 to COMPUTE_MAX_SIDE. NULL only if compute_failed(); every call accepts that NULL.
struct compute_field *compute_field_create(struct compute *compute, int width, int height);
void compute_field_destroy(struct compute_field *field);

// The one field of this name and size, for a table that many users need. Each destroys it, and the last frees
// it.
enum { COMPUTE_NAME_SIZE = 40 };
struct compute_field *compute_field_share(struct compute *compute, const char *name, int width, int height);

// How many of a shared field's rows its users have filled. It starts at 0, and they keep it up to date.
int *compute_field_filled_rows(struct compute_field *field);

// Shares a scratch field, whose contents any other user may overwrite. Each thread of compute_each()
// has its own copy.
struct compute_field *compute_field_scratch(struct compute *compute, const char *name, int width, int height);

// Zeroes the whole field, and on the CPU gives its memory back. Too slow for every tick.
void compute_field_clear(struct compute_field *field);

// Changes no cell. On the CPU, equal fields for which this has been called share each page of memory until
// they write to it. It takes a few milliseconds, ends the field's views, and is not for scratch or
// compute_each().
void compute_field_deduplicate(struct compute_field *field);

// Changes no cell. On the CPU it takes the memory for the box's rows now, which is quicker than
// having a kernel that updates them in place fault each page in.
void compute_field_reserve(struct compute_field *field, struct compute_box box);

// The memory in such pages, each counted once.
int64_t compute_deduplicated_bytes(const struct compute *compute);

// These copy a box, which must lie within the field. `words` is the box's top left word (a float or an
// integer), and its rows are `stride` words apart. A download waits for the GPU.
void compute_upload(struct compute_field *field, struct compute_box box, const void *words, size_t stride);
void compute_download(struct compute_field *field, struct compute_box box, void *words, size_t stride);

// ---- Kernels

// A kernel and its arguments: S(i), T(i) and U(i) of its declaration. No target may also be a source.
struct compute_pass {
    const struct compute_kernel *kernel;
    struct compute_field *sources[COMPUTE_MAX_SOURCES];
    struct compute_field *targets[COMPUTE_MAX_TARGETS];
    float params[COMPUTE_MAX_PARAMS];
};

// Compiles a NULL-terminated list of kernels now. Otherwise GL compiles each in the middle of its first tick.
void compute_prepare(struct compute *compute, const struct compute_kernel *const *kernels);

// Runs the kernel once for every cell of the boxes, in no particular order, so they must not overlap.
// Boxes need no alignment, and are clipped to the first target.
void compute_run(struct compute *compute, const struct compute_pass *pass, const struct compute_box *boxes,
                 size_t count);

// The same, over the whole of the first target.
void compute_run_all(struct compute *compute, const struct compute_pass *pass);

// Runs a pass that cannot work in place, and a second pass that copies its results back. It has the effect of
// running them in turn, except that the first's targets are left undefined, but the CPU does both while the
// rows are in its cache. The first reads no further than `reach` rows from its cell; the second reads the
// first's targets only at its cell. Both store only to their cell, and all their targets are of one size.
void compute_run_pair(struct compute *compute, const struct compute_pass passes[2], int reach,
                      const struct compute_box *boxes, size_t count);

// Has the effect of one compute_run() for each stamp in turn, with the stamp's parameters in place of the
// pass's, in a single dispatch. Stamps may overlap.
void compute_stamp(struct compute *compute, const struct compute_pass *pass,
                   const struct compute_stamp *stamps, size_t count);

// Changes no result, but lets the CPU run the passes between these together, and so read each row from memory
// once. Only compute_run() and compute_stamp() may come between. Their kernels store only to their own cell,
// and read what any of them stores no further than one row from it.
void compute_sweep_begin(struct compute *compute);
void compute_sweep_end(struct compute *compute);

enum compute_reduction { COMPUTE_SUM, COMPUTE_MAX };

// Reduces the floats of a box of `from` into cell (x, y) of `to`, where a later kernel can read the result.
// The order is fixed: down each column, then across the columns from the left. The box must not be empty.
void compute_reduce(enum compute_reduction reduction, struct compute_field *from, struct compute_box box,
                    struct compute_field *to, int x, int y);

// ---- Several users at once

// Calls task(context, i) for each i below `count`. On the CPU they run in parallel, a thread each, which is
// faster when their passes are short. So a task may write only to its own fields and to scratch, and may
// neither create nor destroy a field.
void compute_each(struct compute *compute, void (*task)(void *context, size_t index), void *context,
                  size_t count);

// ---- Reading back without waiting

// Cell (x, y) of the field is words[y * stride + x].
struct compute_view {
    const uint32_t *words;
    size_t stride;
};

// Fetches boxes of one field, which must outlive it.
struct compute_readback;

// NULL only if compute_failed(); every call accepts that NULL.
struct compute_readback *compute_readback_create(struct compute_field *field);
void compute_readback_destroy(struct compute_readback *readback);

// Asks for the boxes, clipped to the field, as they stand now. Abandons any earlier request and its view.
void compute_readback_start(struct compute_readback *readback, const struct compute_box *boxes, size_t count);

// True, with the view, once the boxes have arrived; never true after a failure. Only those boxes may be read.
// On the CPU this is true at once and the view is the field itself, so there it also shows later writes.
// The view lasts until the next start.
bool compute_readback_poll(struct compute_readback *readback, struct compute_view *view);

// The same, but waits for the GPU. False only after a failure.
bool compute_readback_wait(struct compute_readback *readback, struct compute_view *view);

// ---- Copying a whole field, a little at a time

// Starts to copy the field as it stands now, whatever is done to it afterwards, to rows of packed `words`.
// These must be zero, and blank rows are left unwritten. A field has one copy at a time, which ends if it is
// destroyed. Until then, a kernel may store to it only at its own cell.
void compute_copy_begin(struct compute_field *field, void *words);

// Copies about `budget` bytes, and takes them off it. True once no copy is under way.
bool compute_copy_continue(struct compute_field *field, bool wait, size_t *budget);

// Whether one or more words are all zero.
bool compute_is_blank(const uint32_t *words, size_t count);
