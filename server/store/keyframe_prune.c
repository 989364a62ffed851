#include "store/keyframe_prune.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "event/event.h"

static const int64_t ROOM_BUDGET_BYTES = 240000000;
// Most of what a host takes back has only just happened, so two keyframes take turns at being between this
// old and twice this. For them a sheet may go a fifth over its share.
enum { RECENT_TICKS = 120 * TICKS_PER_S, OVERDRAFT_DIVISOR = 5 };
enum { MAX_KEYFRAMES = 64, MIN_GAP_TICKS = 30 * TICKS_PER_S };

struct keyframe {
    uint32_t branch, tick;
    int64_t size;
};

// The keyframes of a sheet's branches, or of a draft. Oldest first.
struct keyframes {
    struct buffer present; // those that the branch inherits, and its own
    struct buffer former;  // those of versions that were left
    int64_t size;
};

static const char KEYFRAMES[] = SQL_WITH_LINE
    "SELECT branch, tick, size, tick <= (SELECT until FROM line WHERE id = branch) FROM keyframe"
    " WHERE branch = ?1 OR branch IN (SELECT id FROM branch JOIN (SELECT sheet FROM branch WHERE id = ?1)"
    "  USING (sheet)) ORDER BY branch, tick";

static bool read_keyframe(sqlite3_stmt *row, void *context, struct error *error)
{
    (void)error;
    struct keyframes *all = context;
    struct keyframe keyframe = {sql_u32(row, 0), sql_u32(row, 1), sqlite3_column_int64(row, 2)};
    buffer_append(sql_u32(row, 3) ? &all->present : &all->former, &keyframe, sizeof keyframe);
    all->size += keyframe.size;
    return true;
}

static size_t count_of(const struct buffer *list)
{
    return list->size / sizeof(struct keyframe);
}

static bool drop(sqlite3 *db, struct keyframes *all, struct buffer *list, size_t index, struct error *error)
{
    struct keyframe *place = (struct keyframe *)list->bytes + index, doomed = *place;
    all->size -= doomed.size;
    list->size -= sizeof doomed;
    memmove(place, place + 1, list->size - index * sizeof doomed);
    return sql_run(db, error, "DELETE FROM keyframe WHERE branch = ? AND tick = ?", "uu", doomed.branch,
                   doomed.tick) &&
           sql_run(db, error, "DELETE FROM plane WHERE branch = ? AND tick = ?", "uu", doomed.branch,
                   doomed.tick);
}

// A blank sheet is a keyframe at tick 0 for nothing.
static uint32_t tick_before(const struct keyframe *list, size_t index)
{
    return index > 0 ? list[index - 1].tick : 0;
}

// The latest that is no longer recent, and the one that will take its place.
static bool guards_the_recent(const struct keyframe *list, size_t index, size_t newest)
{
    int64_t edge = (int64_t)list[newest].tick - RECENT_TICKS;
    return list[index + 1].tick > edge && (index == 0 || list[index - 1].tick <= edge);
}

// The one whose loss leaves the smallest gap for its age, so that gaps grow with age. It is the newest, which
// must stay, if there is no other to choose.
static size_t least_missed(const struct buffer *present, bool spare_guards)
{
    const struct keyframe *list = (const void *)present->bytes;
    size_t newest = count_of(present) - 1, best = newest;
    double least = INFINITY;
    for (size_t i = 0; i < newest; i++) {
        double gap = list[i + 1].tick - tick_before(list, i);
        double loss = gap * gap / (list[newest].tick - tick_before(list, i) + 1.0);
        if (loss < least && !(spare_guards && guards_the_recent(list, i, newest))) {
            least = loss;
            best = i;
        }
    }
    return best;
}

// Whether the last but one was only ever a checkpoint, which the last replaces.
static bool is_superseded(const struct buffer *present, uint32_t branch)
{
    const struct keyframe *list = (const void *)present->bytes;
    size_t index = count_of(present) - 2;
    return count_of(present) >= 2 && list[index].branch == branch &&
           list[index].tick - tick_before(list, index) < MIN_GAP_TICKS;
}

// While a version is recent, the last keyframe of the one before is a guard too: it lets the change be taken
// back at once.
static bool thin(sqlite3 *db, struct keyframes *all, uint32_t branch, int64_t share, struct error *error)
{
    struct buffer *present = &all->present, *former = &all->former;
    uint32_t recent = 0;
    bool sound =
        sql_query(db, sql_take_u32, &recent, error,
                  "SELECT max(tick) - fork < ? FROM keyframe JOIN branch ON branch = id WHERE id = ?", "uu",
                  (uint32_t)RECENT_TICKS, branch) &&
        (!is_superseded(present, branch) || drop(db, all, present, count_of(present) - 2, error));
    while (sound && (all->size > share || count_of(present) + count_of(former) > MAX_KEYFRAMES)) {
        bool spare_guards = all->size <= share + share / OVERDRAFT_DIVISOR;
        size_t index = count_of(present) > 0 ? least_missed(present, spare_guards) : 0;
        bool has_choice = index + 1 < count_of(present);
        if (count_of(former) > (recent && (has_choice || spare_guards) ? 1 : 0))
            sound = drop(db, all, former, 0, error);
        else if (has_choice)
            sound = drop(db, all, present, index, error);
        else
            break;
    }
    return sound;
}

bool keyframes_prune(sqlite3 *db, uint32_t branch, struct error *error)
{
    struct keyframes all = {0};
    int64_t room_size = 0, owners = 0;
    bool sound = sql_query(db, read_keyframe, &all, error, KEYFRAMES, "u", branch) &&
                 sql_integer(db, "SELECT sum(size) FROM keyframe", &room_size, error) &&
                 sql_integer(db,
                             "SELECT max(1, count(DISTINCT coalesce(sheet, -id))) FROM branch"
                             " WHERE id IN (SELECT branch FROM keyframe)",
                             &owners, error);
    if (sound) {
        int64_t unused = ROOM_BUDGET_BYTES - (room_size - all.size), fair = ROOM_BUDGET_BYTES / owners;
        sound = thin(db, &all, branch, unused > fair ? unused : fair, error);
    }
    buffer_free(&all.present);
    buffer_free(&all.former);
    return sound;
}
