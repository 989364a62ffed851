// u_tt + gamma u_t = c^2 laplacian(u), by leapfrog: `velocity` is half a step behind `height`.
// `medium` is 1 / index^2 in the open, or the kind of wall.
const float FIXED_WALL = 0.0f, FREE_WALL = -1.0f, ABSORBING_WALL = -2.0f;

// No wave comes near this. It is what makes a blow-up impossible, whatever a scene pumps in.
const float HIGHEST = 1000.0f;

// What a cell's four faces add up to: the Laplacian, and how many of them absorb.
RECORD(Faces)
{
    member pull, absorbing;
};

FN Faces no_faces()
{
    Faces f;
    f.pull = f.absorbing = splat(0.0f);
    return f;
}

// A fixed wall is open water that never moves. Nothing pulls across the face of any other wall.
FN Faces add_face(Faces before, real rise, real beyond)
{
    exact Faces f = before;
    f.pull += select(beyond < FIXED_WALL, 0.0f, rise);
    f.absorbing += select(beyond < FREE_WALL, 1.0f, 0.0f);
    return f;
}

// `stiffness` is c^2, `speed` is c, `drag` is gamma / 2 and `yield` is 1 / (1 + drag).
#define MOTION target next, target velocity, float stiffness, float speed, float drag, float yield
#define ADVANCE(faces, extra_drag, spring) \
    advance(p, here, own_medium, faces, extra_drag, spring, next, velocity, stiffness, speed, drag, yield)

// Drag and spring are centred in time, so that neither narrows the range of stable speeds.
REAL_FN slowed_by(real friction, real spring, real before, real force)
{
    real inertia = 1.0f + friction + 0.25f * spring;
    real r = before + (force - 2.0f * friction * before) * true_reciprocal(inertia);
    return r;
}

// The same, where there is only the water's own drag.
REAL_FN damped(float drag, float yield, real before, real force)
{
    real r = before + (force - 2.0f * drag * before) * yield;
    return r;
}

VOID_FN store_step(cell p, real here, real new_velocity, target next, target velocity)
{
    real v = clamp_size(new_velocity, HIGHEST), u = clamp_size(here + v, HIGHEST);
    put(velocity, p, v);
    put(next, p, u);
}

// An absorbing face is a dashpot of the water's own impedance.
VOID_FN advance(cell p, real here, real own_medium, Faces faces, real extra_drag, real spring, MOTION)
{
    real before = own(velocity, p), force = stiffness * own_medium * faces.pull - spring * here;
    real friction = drag + extra_drag, v = damped(drag, yield, before, force);
    if (!nowhere(faces.absorbing > 0.0f))
        friction += 0.5f * speed * faces.absorbing * max(own_medium, 0.0f) * rsqrt(max(own_medium, 0.001f));
    if (!nowhere(friction > drag))
        v = select(friction > drag, slowed_by(friction, spring, before, force), v);
    store_step(p, here, select(own_medium > 0.0f, v, 0.0f), next, velocity);
}

FN Faces add_neighbour(Faces before, cell p, int dx, int dy, source height, source medium)
{
    real rise = at(height, p, dx, dy) - at(height, p, 0, 0);
    return add_face(before, rise, at(medium, p, dx, dy));
}

// ---- Open water, which is most of any scene. Here the medium need not be read, nor any wall looked for.

const int BLOCK_SIDE = 16; // as block_word() has it

// The medium of a block, if its cells and their neighbours in the field all share one, and otherwise 0.
VOID_FN find_uniform_block(cell p, source medium, target uniform_medium, float last_x, int last_y)
{
    int top = row(p) * BLOCK_SIDE;
    whole left = column(p) * BLOCK_SIDE;
    real first = gather(medium, left, splat_whole(top)), spread = splat(0.0f);
    for (int dx = -1; dx <= BLOCK_SIDE; dx++) {
        whole x = to_whole(clamp(to_real(left + dx), 0.0f, last_x));
        for (int y = top > 0 ? top - 1 : 0; y <= top + BLOCK_SIDE && y <= last_y; y++)
            spread = max(spread, abs(gather(medium, x, splat_whole(y)) - first));
    }
    put(uniform_medium, p, select(spread > 0.0f, 0.0f, max(first, 0.0f)));
}

// Cells whose four neighbours are in the field.
VOID_FN step_interior(cell p, source height, source medium, source uniform_medium, MOTION, int has_drag)
{
    int uniform_bits = block_word(uniform_medium, p);
    real here = at(height, p, 0, 0), own_medium = from_bits(splat_whole(uniform_bits));
    if (uniform_bits != 0) {
        real pull = (at(height, p, -1, 0) - here) + (at(height, p, 1, 0) - here) +
                    (at(height, p, 0, -1) - here) + (at(height, p, 0, 1) - here);
        real before = own(velocity, p), force = stiffness * own_medium * pull, v = before + force;
        if (has_drag != 0)
            v = damped(drag, yield, before, force);
        store_step(p, here, v, next, velocity);
        return;
    }
    own_medium = at(medium, p, 0, 0);
    Faces f = add_neighbour(no_faces(), p, -1, 0, height, medium);
    f = add_neighbour(f, p, 1, 0, height, medium);
    f = add_neighbour(f, p, 0, -1, height, medium);
    f = add_neighbour(f, p, 0, 1, height, medium);
    ADVANCE(f, splat(0.0f), splat(0.0f));
}

// ---- Fixed, free and periodic edges, which lie half a cell beyond the outermost cells

// Past the sheet lies its mirror image times `reflection`, or with an `reflection` of 0 its other side.
#define EDGE int first, int last_x, int last_y, float reflection
#define IMAGE_OF(place, last) ((place < first) == (reflection == 0.0f) ? last : first)

FN Faces add_edge_face(Faces before, cell p, int dx, int dy, source height, source medium, EDGE)
{
    float factor = reflection == 0.0f ? 1.0f : reflection;
    real there = at(height, p, dx, dy), beyond = at(medium, p, dx, dy);
    if (dx != 0) {
        int outside = dx < 0 ? first - 1 : last_x + 1, x = IMAGE_OF(outside, last_x);
        truth past = column(p) + dx == outside;
        real image = factor * table_at(height, x, row(p));
        there = select(past, image, there);
        beyond = select(past, table_at(medium, x, row(p)), beyond);
    } else if (row(p) + dy < first || row(p) + dy > last_y) {
        cell q = in_row(p, IMAGE_OF(row(p) + dy, last_y));
        there = factor * at(height, q, 0, 0);
        beyond = at(medium, q, 0, 0);
    }
    real rise = there - at(height, p, 0, 0);
    return add_face(before, rise, beyond);
}

VOID_FN step_edge(cell p, source height, source medium, MOTION, EDGE)
{
    real here = at(height, p, 0, 0), own_medium = at(medium, p, 0, 0);
    Faces f = add_edge_face(no_faces(), p, -1, 0, height, medium, first, last_x, last_y, reflection);
    f = add_edge_face(f, p, 1, 0, height, medium, first, last_x, last_y, reflection);
    f = add_edge_face(f, p, 0, -1, height, medium, first, last_x, last_y, reflection);
    f = add_edge_face(f, p, 0, 1, height, medium, first, last_x, last_y, reflection);
    ADVANCE(f, splat(0.0f), splat(0.0f));
}

// ---- The absorbing edge: a perfectly matched layer round the sheet
//   u_tt + (sx + sy) u_t + sx sy u = c^2 (laplacian(u) + div q)
//   qx_t = -sx qx + (sy - sx) u_x, and likewise qy
// q lives on faces, and follows the trapezoidal rule. The `memory` of a face is the half of that rule which
// is known a step ahead; a cell keeps those of its east and south faces.

// Three rows of the layer's profile hold, for each place along an axis: the absorption s at the cell, s at
// the face before it, and 1 / (1 + s / 2) there. Those for x come first, then those for y.
VOID_FN pml_profile(cell p, target profile, float first, float last_x, float last_y, float per_width,
                    float strongest)
{
    int part = row(p) % 3;
    real place = to_real(column(p)) - (part > 0 ? 0.5f : 0.0f);
    real s = strongest * border_depth(place, first, row(p) < 3 ? last_x : last_y, per_width);
    if (part == 2)
        s = true_reciprocal(1.0f + 0.5f * s);
    put(profile, p, s);
}

RECORD(Flux)
{
    member through, memory;
};

// `along` is the absorption along the face's normal, and `across` the other.
FN Flux pml_flux(real gradient, real memory, real along, real per_inertia, real across)
{
    real drive = 0.5f * (across - along) * gradient, q = (memory + drive) * per_inertia;
    exact Flux f;
    f.through = gradient + q;
    f.memory = (1.0f - 0.5f * along) * q + drive;
    return f;
}

#define X_PROFILE(part, dx) at(profile, in_row(p, part), dx, 0)
#define Y_PROFILE(part, dy) table_at(profile, row(p) + dy, 3 + part)
#define BLOCKED(dx, dy) min(own_medium, at(medium, p, dx, dy)) < FIXED_WALL

VOID_FN step_pml(cell p, source height, source medium, source memory_x, source memory_y,
                 source uniform_medium, source profile, target next_x, target next_y, MOTION)
{
    int uniform_bits = block_word(uniform_medium, p);
    real here = at(height, p, 0, 0), own_medium = from_bits(splat_whole(uniform_bits));
    real from_west = here - at(height, p, -1, 0), to_east = at(height, p, 1, 0) - here;
    real from_north = here - at(height, p, 0, -1), to_south = at(height, p, 0, 1) - here;
    bool is_open = uniform_bits != 0;
    if (!is_open) {
        own_medium = at(medium, p, 0, 0);
        from_west = select(BLOCKED(-1, 0), 0.0f, from_west);
        to_east = select(BLOCKED(1, 0), 0.0f, to_east);
        from_north = select(BLOCKED(0, -1), 0.0f, from_north);
        to_south = select(BLOCKED(0, 1), 0.0f, to_south);
    }
    real sx = X_PROFILE(0, 0), sy = Y_PROFILE(0, 0);
    Flux west = pml_flux(from_west, at(memory_x, p, -1, 0), X_PROFILE(1, 0), X_PROFILE(2, 0), sy);
    Flux east = pml_flux(to_east, at(memory_x, p, 0, 0), X_PROFILE(1, 1), X_PROFILE(2, 1), sy);
    Flux north = pml_flux(from_north, at(memory_y, p, 0, -1), Y_PROFILE(1, 0), Y_PROFILE(2, 0), sx);
    Flux south = pml_flux(to_south, at(memory_y, p, 0, 0), Y_PROFILE(1, 1), Y_PROFILE(2, 1), sx);
    put(next_x, p, east.memory);
    put(next_y, p, south.memory);
    real extra_drag = 0.5f * (sx + sy), spring = sx * sy;
    if (is_open) {
        real pull = east.through - west.through - north.through + south.through;
        real force = stiffness * own_medium * pull - spring * here, friction = drag + extra_drag;
        store_step(p, here, slowed_by(friction, spring, own(velocity, p), force), next, velocity);
        return;
    }
    Faces f = add_face(no_faces(), -west.through, at(medium, p, -1, 0));
    f = add_face(f, east.through, at(medium, p, 1, 0));
    f = add_face(f, -north.through, at(medium, p, 0, -1));
    f = add_face(f, south.through, at(medium, p, 0, 1));
    ADVANCE(f, extra_drag, spring);
}

// ---- Drops, sources and changes of the medium

VOID_FN add_gaussian(cell p, source medium, target new_drops, GAUSSIAN)
{
    real r = own(new_drops, p) + select(at(medium, p, 0, 0) > 0.0f, GAUSSIAN_AT(p), 0.0f);
    put(new_drops, p, r);
}

VOID_FN merge_drops(cell p, target height, target new_drops)
{
    real r = own(height, p) + own(new_drops, p);
    put(height, p, r);
    put(new_drops, p, splat(0.0f));
}

// A source pumps water in and out along a line, blurred by a Gaussian. It adds to the height and never to the
// velocity, so that however it is moved or switched the mean level cannot start to climb. Its ends ease off
// over 1 / `per_taper` cells, unless that is 0.
VOID_FN emit(cell p, source medium, target height, float x, float y, float cosine, float sine,
             float half_length, float spread, float amount, float per_taper)
{
    real dx = to_real(column(p)) - x, dy = to_real(row(p)) - y;
    real inside = half_length - abs(dx * cosine + dy * sine);
    real along = min(inside, 0.0f), across = dy * cosine - dx * sine;
    real q = (along * along + across * across) * spread;
    if (nowhere(q < 12.0f))
        return;
    real emitted = amount * decay(q);
    if (per_taper > 0.0f)
        emitted *= ease(inside, 0.0f, per_taper);
    truth open = at(medium, p, 0, 0) > 0.0f;
    real r = own(height, p) + select(both(q < 12.0f, open), emitted, 0.0f);
    put(height, p, r);
}

// Switches to a new medium. Cells that a wall enters or leaves are zeroed, and water that turns slower gives
// up speed to match, or dragging an object would pump the waves.
VOID_FN rebuild(cell p, source wanted, target medium, target height, target velocity)
{
    real before = own(medium, p), after = at(wanted, p, 0, 0);
    if (nowhere(before != after))
        return;
    real slowed = select(after < before, after * reciprocal(max(before, 0.001f)), 1.0f);
    truth stays_open = min(before, after) > 0.0f;
    real v = select(stays_open, own(velocity, p) * slowed, 0.0f);
    put(height, p, select(stays_open, own(height, p), 0.0f));
    put(velocity, p, v);
    put(medium, p, after);
}

// Folds `share` of a value into its slow mean, and takes half that share of the mean back out of it.
VOID_FN remove_mean(cell p, truth open, target values, target means, float share)
{
    real mean = select(open, lerp(own(means, p), own(values, p), splat(share)), 0.0f);
    real r = own(values, p) - 0.5f * share * mean;
    put(means, p, mean);
    put(values, p, r);
}

VOID_FN remove_drift(cell p, source medium, target height, target mean_height, target velocity,
                     target mean_velocity, float share)
{
    truth open = at(medium, p, 0, 0) > 0.0f;
    remove_mean(p, open, height, mean_height, share);
    remove_mean(p, open, velocity, mean_velocity, share);
}
