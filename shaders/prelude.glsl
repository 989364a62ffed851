// The kernel dialect as GLSL compute: one invocation is one cell. README.md explains the names.
// server/compute/gl/program.c puts the version and the limits in front, and a call of MAIN behind.
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

// Sources are textures and targets are storage blocks: no one kind of binding is promised in such numbers.
layout(binding = 0) uniform isamplerBuffer job_sources[MAX_SOURCES];
layout(binding = MAX_SOURCES) uniform isamplerBuffer job_lists[2];
#define job_areas job_lists[0] // struct area in dispatch.c
#define job_stamps job_lists[1] // struct compute_stamp
layout(binding = 0, std430) buffer JobTarget { int words[]; } job_targets[MAX_TARGETS];
layout(location = 0) uniform ivec4 job_layouts[MAX_SOURCES + MAX_TARGETS]; // origin, stride, width, height

// ---- Types
#define real precise float
#define whole precise int
#define truth bool
#define exact precise
#define member float
#define whole_member int
#define RECORD(name) struct name
#define FN
#define REAL_FN float // Mesa rejects `precise` on a return type
#define WHOLE_FN int
#define VOID_FN void
#define cell ivec2
#define source int // both are constants once the kernel is inlined
#define target int
struct quad { int nw, ne, sw, se; };

// ---- Arithmetic
#define splat(v) (v)
#define splat_whole(v) (v)
#define to_real float
#define to_whole int
#define to_bits floatBitsToInt
#define from_bits intBitsToFloat
#define select(c, a, b) mix(b, a, c)
#define select_whole(c, a, b) ((c) ? (a) : (b))
#define both(a, b) ((a) && (b))
#define either(a, b) ((a) || (b))
#define opposite(c) (!(c))
#define nowhere(c) (!(c))
#define clamp_size(v, most) clamp(v, -(most), most)

// ---- Cells
#define column(p) (p).x
#define row(p) (p).y
cell in_row(cell p, int y) { return cell(p.x, y); }

int job_offset(int field, int x, int y) { return job_layouts[field].x + y * job_layouts[field].y + x; }
int table_word(source f, int x, int y) { return texelFetch(job_sources[f], job_offset(f, x, y)).x; }
int word_at(source f, cell p, int dx, int dy) { return table_word(f, p.x + dx, p.y + dy); }
int own_word(target f, cell p) { return job_targets[f].words[job_offset(MAX_SOURCES + f, p.x, p.y)]; }
void put_word(target f, cell p, int w) { job_targets[f].words[job_offset(MAX_SOURCES + f, p.x, p.y)] = w; }
int coarse_at(source f, cell p, int dx, int dy) { return word_at(f, p >> 2, dx, dy); }
int block_word(source f, cell p) { return word_at(f, p >> 4, 0, 0); }
int fine_at(source f, cell p, int dx, int dy) { return word_at(f, p * 4, dx, dy); }

quad quad_at(source f, cell p, int dx, int dy)
{
    return quad(word_at(f, p, dx, dy), word_at(f, p, dx + 1, dy), word_at(f, p, dx, dy + 1),
                word_at(f, p, dx + 1, dy + 1));
}

int gather_word(source f, int x, int y)
{
    return table_word(f, clamp(x, -1, job_layouts[f].z), clamp(y, -1, job_layouts[f].w));
}

void put_transposed(target to, cell p, source from) { put_word(to, p, table_word(from, p.y, p.x)); }

// ---- The loop round a kernel, and the arguments of its declaration
#define STAMP_TEXELS (1 + MAX_PARAMS / 4)
#define S(i) i
#define T(i) i
#define FS(i) i
#define FT(i) i
#define U(i) intBitsToFloat(texelFetch(job_stamps, job_stamp * STAMP_TEXELS + 1 + (i) / 4)[(i) % 4])
#define I(i) int(U(i))

bool job_covers(ivec4 box, cell p) { return all(greaterThanEqual(p, box.xy)) && all(lessThan(p, box.zw)); }

// The last area whose first work group is not after this one.
int job_find_area(int group)
{
    int low = 0;
    int high = texelFetch(job_areas, 1).w;
    while (high - low > 1) {
        int middle = (low + high) >> 1;
        if (texelFetch(job_areas, 2 * middle + 1).z <= group)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// This invocation's cell, in work group number `group` of the box.
cell job_cell(ivec4 box, int group)
{
    int columns = (box.z - box.x + GROUP_WIDTH - 1) / GROUP_WIDTH;
    return box.xy + ivec2(group % columns * GROUP_WIDTH, group / columns * GROUP_HEIGHT) + ivec2(gl_LocalInvocationID.xy);
}

#define MAIN(call)                                                                       \
    void main()                                                                          \
    {                                                                                    \
        int job_group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);   \
        int job_area = job_find_area(job_group);                                         \
        ivec4 job_box = texelFetch(job_areas, 2 * job_area);                             \
        ivec4 job_range = texelFetch(job_areas, 2 * job_area + 1);                       \
        cell p = job_cell(job_box, job_group - job_range.z);                             \
        if (!job_covers(job_box, p))                                                     \
            return;                                                                      \
        for (int job_stamp = job_range.x; job_stamp < job_range.y; job_stamp++)          \
            if (job_covers(texelFetch(job_stamps, job_stamp * STAMP_TEXELS), p))         \
                call;                                                                    \
    }
