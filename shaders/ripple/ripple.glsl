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

// `stiffness` is c^2, `speed` is c and `drag` is gamma / 2.
#define MOTION target next, target velocity, float stiffness, float speed, float drag
#define ADVANCE(faces, extra_drag, spring) \
    advance(p, here, own_medium, faces, extra_drag, spring, next, velocity, stiffness, speed, drag)

// An absorbing face is a dashpot of the water's own impedance. Drag and spring are centred in time, so that
// neither narrows the range of stable speeds.
VOID_FN advance(cell p, real here, real own_medium, Faces faces, real extra_drag, real spring, MOTION)
{
    real before = own(velocity, p), force = stiffness * own_medium * faces.pull - spring * here;
    real friction = drag + extra_drag, v = before + force;
    if (!nowhere(faces.absorbing > 0.0f))
        friction += 0.5f * speed * faces.absorbing * max(own_medium, 0.0f) * rsqrt(max(own_medium, 0.001f));
    if (!nowhere(friction > 0.0f)) {
        real inertia = 1.0f + friction + 0.25f * spring;
        real slowed = before + (force - 2.0f * friction * before) * true_reciprocal(inertia);
        v = select(friction > 0.0f, slowed, v);
    }
    v = select(own_medium > 0.0f, clamp(v, -HIGHEST, HIGHEST), 0.0f);
    real u = clamp(here + v, -HIGHEST, HIGHEST);
    put(velocity, p, v);
    put(next, p, u);
}

FN Faces add_neighbour(Faces before, cell p, int dx, int dy, source height, source medium)
{
    real rise = at(height, p, dx, dy) - at(height, p, 0, 0);
    return add_face(before, rise, at(medium, p, dx, dy));
}

// Cells whose four neighbours are in the field.
VOID_FN inner(cell p, source height, source medium, MOTION)
{
    real here = at(height, p, 0, 0), own_medium = at(medium, p, 0, 0);
    Faces f = add_neighbour(no_faces(), p, -1, 0, height, medium);
    f = add_neighbour(f, p, 1, 0, height, medium);
    f = add_neighbour(f, p, 0, -1, height, medium);
    f = add_neighbour(f, p, 0, 1, height, medium);
    ADVANCE(f, splat(0.0f), splat(0.0f));
}

// ---- Fixed, free and periodic edges, which lie half a cell beyond the outermost cells

// Past the sheet lies its mirror image times `echo`, or with an `echo` of 0 its other side.
#define RIM int first, int last_x, int last_y, float echo
WHOLE_FN brought_back(whole place, int first, int last, float echo)
{
    bool wraps = echo == 0.0f;
    return select_whole(place < first, wraps ? last : first,
                        select_whole(place > last, wraps ? first : last, place));
}

FN Faces add_rim_face(Faces before, cell p, int dx, int dy, source height, source medium, RIM)
{
    whole x = column(p) + dx, y = splat_whole(row(p) + dy);
    whole from_x = brought_back(x, first, last_x, echo), from_y = brought_back(y, first, last_y, echo);
    real factor = select(both(from_x == x, from_y == y), 1.0f, echo == 0.0f ? 1.0f : echo);
    real rise = factor * gather(height, from_x, from_y) - at(height, p, 0, 0);
    return add_face(before, rise, gather(medium, from_x, from_y));
}

VOID_FN rim(cell p, source height, source medium, MOTION, RIM)
{
    real here = at(height, p, 0, 0), own_medium = at(medium, p, 0, 0);
    Faces f = add_rim_face(no_faces(), p, -1, 0, height, medium, first, last_x, last_y, echo);
    f = add_rim_face(f, p, 1, 0, height, medium, first, last_x, last_y, echo);
    f = add_rim_face(f, p, 0, -1, height, medium, first, last_x, last_y, echo);
    f = add_rim_face(f, p, 0, 1, height, medium, first, last_x, last_y, echo);
    ADVANCE(f, splat(0.0f), splat(0.0f));
}

// ---- The absorbing edge: a perfectly matched layer round the sheet
//   u_tt + (sx + sy) u_t + sx sy u = c^2 (laplacian(u) + div q),   qx_t = -sx qx + (sy - sx) u_x,   likewise
//   qy
// q lives on faces, and follows the trapezoidal rule. The `memory` of a face is the half of that rule which
// is known a step ahead; a cell keeps those of its east and south faces.

RECORD(Flux)
{
    member through, memory;
};

// The face between the cell at (dx, dy) and the one before it: to the west if `eastward` is 1, else to the
// north. `along` is the absorption along the face's normal, and `across` the other.
FN Flux layer_flux(cell p, int dx, int dy, int eastward, source height, source medium, source memories,
                   real along, real across)
{
    int x = dx - eastward, y = dy - (1 - eastward);
    truth shut = min(at(medium, p, x, y), at(medium, p, dx, dy)) < FIXED_WALL;
    real gradient = select(shut, 0.0f, at(height, p, dx, dy) - at(height, p, x, y)),
         memory = at(memories, p, x, y);
    real drive = 0.5f * (across - along) * gradient,
         q = (memory + drive) * true_reciprocal(1.0f + 0.5f * along);
    exact Flux f;
    f.through = gradient + q;
    f.memory = (1.0f - 0.5f * along) * q + drive;
    return f;
}

#define ABSORPTION(place, last) (strongest * border_depth(place, first, last, per_width))

// The layer starts at the faces `first`, `last_x` and `last_y`.
VOID_FN layer(cell p, source height, source medium, source memory_x, source memory_y, target next_x,
              target next_y, MOTION, float first, float last_x, float last_y, float per_width,
              float strongest)
{
    real x = to_real(column(p)), y = to_real(row(p)), here = at(height, p, 0, 0),
         own_medium = at(medium, p, 0, 0);
    real sx = ABSORPTION(x, last_x), sy = ABSORPTION(y, last_y);
    real s_west = ABSORPTION(x - 0.5f, last_x), s_east = ABSORPTION(x + 0.5f, last_x);
    real s_north = ABSORPTION(y - 0.5f, last_y), s_south = ABSORPTION(y + 0.5f, last_y);
    Flux west = layer_flux(p, 0, 0, 1, height, medium, memory_x, s_west, sy);
    Flux east = layer_flux(p, 1, 0, 1, height, medium, memory_x, s_east, sy);
    Flux north = layer_flux(p, 0, 0, 0, height, medium, memory_y, s_north, sx);
    Flux south = layer_flux(p, 0, 1, 0, height, medium, memory_y, s_south, sx);
    Faces f = add_face(no_faces(), -west.through, at(medium, p, -1, 0));
    f = add_face(f, east.through, at(medium, p, 1, 0));
    f = add_face(f, -north.through, at(medium, p, 0, -1));
    f = add_face(f, south.through, at(medium, p, 0, 1));
    real extra_drag = 0.5f * (sx + sy), spring = sx * sy;
    put(next_x, p, east.memory);
    put(next_y, p, south.memory);
    ADVANCE(f, extra_drag, spring);
}

// ---- What stirs the water

VOID_FN drop(cell p, source medium, target splash, HUMP)
{
    real r = own(splash, p) + select(at(medium, p, 0, 0) > 0.0f, HUMP_AT(p), 0.0f);
    put(splash, p, r);
}

VOID_FN land(cell p, target height, target splash)
{
    real r = own(height, p) + own(splash, p);
    put(height, p, r);
    put(splash, p, splat(0.0f));
}

// A source pumps water in and out along a line, blurred by a Gaussian. It adds to the height and never to the
// velocity, so that however it is moved or switched the mean level cannot start to climb.
VOID_FN pump(cell p, source medium, target height, float x, float y, float cosine, float sine,
             float half_length, float spread, float amount)
{
    real dx = to_real(column(p)) - x, dy = to_real(row(p)) - y;
    real along = max(abs(dx * cosine + dy * sine) - half_length, 0.0f), across = dy * cosine - dx * sine;
    real q = (along * along + across * across) * spread;
    if (nowhere(q < 12.0f))
        return;
    real r = own(height, p) + select(both(q<12.0f, at(medium, p, 0, 0)> 0.0f), amount * decay(q), 0.0f);
    put(height, p, r);
}

// Takes up a new scene. Cells that a wall enters or leaves are stilled, and water that turns slower gives up
// speed to match, or dragging an object would pump the waves.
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
