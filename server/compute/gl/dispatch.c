#include "compute/gl/dispatch.h"

#include "compute/box.h"

enum {
    GROUPS_PER_ROW = 4096, // of a dispatch; OpenGL promises only 65,535 along an axis
    // These are as prelude.glsl declares them.
    AREAS_UNIT = COMPUTE_MAX_SOURCES,
    STAMPS_UNIT = COMPUTE_MAX_SOURCES + 1,
    LAYOUTS_LOCATION = 0,
};

// Pieces that have the same stamps and together make a box. The work groups of a dispatch are numbered
// through its areas in turn, and within each by rows. The shader reads an area as two vectors of four.
struct area {
    struct compute_box box;
    int32_t first_stamp, end_stamp;
    int32_t first_group;
    int32_t area_count; // of the whole list
};

void gl_dispatch_init(struct gl *gl)
{
    gl->areas.buffer = gl_buffer_create(GL_RGBA32I, sizeof(struct area));
    gl->stamps.buffer = gl_buffer_create(GL_RGBA32I, sizeof(struct compute_stamp));
}

void gl_dispatch_free(struct gl *gl)
{
    buffer_free(&gl->areas.sent);
    buffer_free(&gl->stamps.sent);
    buffer_free(&gl->next_areas);
}

// ---- Fields

static void bind_texture(GLuint unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
}

// A slot that the pass does not use keeps what it has.
static void bind_fields(struct gl *gl, struct gl_program *program, const struct compute_pass *pass)
{
    bool layouts_changed = false;
    for (GLuint slot = 0; slot < GL_PROGRAM_SLOTS; slot++) {
        bool is_source = slot < COMPUTE_MAX_SOURCES;
        const struct compute_field *field =
            is_source ? pass->sources[slot] : pass->targets[slot - COMPUTE_MAX_SOURCES];
        if (!field)
            continue;
        struct gl_layout layout = {(int32_t)field->origin, (int32_t)field->stride, field->width,
                                   field->height};
        layouts_changed |= memcmp(&program->layouts[slot], &layout, sizeof layout) != 0;
        program->layouts[slot] = layout;
        if (gl->bound[slot] == field)
            continue;
        if (is_source)
            bind_texture(slot, gl_buffer_of(field)->texture);
        else
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot - COMPUTE_MAX_SOURCES, gl_buffer_of(field)->name);
        gl->bound[slot] = field;
        gl->base.counts.bindings++;
    }
    if (layouts_changed) {
        glUniform4iv(LAYOUTS_LOCATION, GL_PROGRAM_SLOTS, (const GLint *)program->layouts);
        gl->base.counts.uploaded_bytes += sizeof program->layouts;
    }
}

void gl_dispatch_forget(struct gl *gl, const struct compute_field *field)
{
    for (int slot = 0; slot < GL_PROGRAM_SLOTS; slot++)
        if (gl->bound[slot] == field)
            gl->bound[slot] = NULL;
}

// ---- Lists

// A new store each time, so that the driver need not wait for the last dispatch to finish with the old one.
static void send_list(struct gl *gl, GLuint unit, struct gl_list *list, const void *items, size_t bytes)
{
    if (list->sent.size == bytes && memcmp(list->sent.bytes, items, bytes) == 0)
        return;
    list->sent.size = 0;
    buffer_append(&list->sent, items, bytes);
    glBindBuffer(GL_TEXTURE_BUFFER, list->buffer.name);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
    bind_texture(unit, list->buffer.texture);
    gl->base.counts.uploaded_bytes += (int64_t)bytes;
}

// Whether the second continues the first, rightwards or downwards.
static bool can_join(const struct area *first, const struct area *second)
{
    struct compute_box a = first->box, b = second->box;
    return first->first_stamp == second->first_stamp && first->end_stamp == second->end_stamp &&
           ((a.x1 == b.x0 && a.y0 == b.y0 && a.y1 == b.y1) || (a.y1 == b.y0 && a.x0 == b.x0 && a.x1 == b.x1));
}

static int32_t groups_in(struct compute_box box)
{
    return ((box.x1 - box.x0 - 1) / GL_PROGRAM_GROUP_WIDTH + 1) *
           ((box.y1 - box.y0 - 1) / GL_PROGRAM_GROUP_HEIGHT + 1);
}

// Returns the number of work groups.
static int32_t send_areas(struct gl *gl, const struct plan *plan)
{
    gl->next_areas.size = 0;
    struct area *areas = buffer_extend(&gl->next_areas, plan->piece_count * sizeof *areas);
    int32_t count = 0, groups = 0;
    for (const struct plan_piece *piece = plan->pieces; piece < plan->pieces + plan->piece_count; piece++) {
        areas[count++] = (struct area){piece->box, piece->first_stamp, piece->end_stamp, 0, 0};
        for (; count > 1 && can_join(&areas[count - 2], &areas[count - 1]); count--)
            areas[count - 2].box = box_hull(areas[count - 2].box, areas[count - 1].box);
    }
    for (int32_t i = 0; i < count; i++) {
        areas[i].first_group = groups;
        areas[i].area_count = count;
        groups += groups_in(areas[i].box);
    }
    send_list(gl, AREAS_UNIT, &gl->areas, areas, (size_t)count * sizeof *areas);
    return groups;
}

void gl_dispatch(struct gl *gl, struct gl_program *program, const struct compute_pass *pass,
                 const struct plan *plan)
{
    glUseProgram(program->name);
    bind_fields(gl, program, pass);
    send_list(gl, STAMPS_UNIT, &gl->stamps, plan->stamps, plan->stamp_count * sizeof *plan->stamps);
    GLuint groups = (GLuint)send_areas(gl, plan), rows = groups / GROUPS_PER_ROW + 1;
    // The few groups that are left over fall below the last area, and do nothing.
    glDispatchCompute((groups + rows - 1) / rows, rows, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->base.counts.dispatches++;
}
