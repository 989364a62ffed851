#include "store/keyframe_prune.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "event/event.h"

static const int64_t ROOM_BUDGET_BYTES = 240000000;
// Hosts mostly rewind by a few minutes, so one keyframe between this age and twice this age is protected,
// along with the one that will succeed it. To keep those two, a sheet may go a fifth over its share.
enum { RECENT_TICKS = 120 * TICKS_PER_S, EXCESS_DIVISOR = 5 };
enum { MAX_KEYFRAMES = 64, MIN_GAP_TICKS = 30 * TICKS_PER_S };

struct keyframe {
    uint32_t branch, tick;
    int64_t size;
};

// The keyframes of a sheet's branches, or of a draft. Oldest first.
struct keyframes {
    struct buffer current; // those that the branch inherits, and its own
    struct buffer earlier; // those of versions that were left
    int64_t size;
};

static const char KEYFRAMES[] = SQL_WITH_ANCESTRY
    "SELECT branch, tick, size, tick <= (SELECT until FROM ancestry WHERE id = branch) FROM keyframe"
    " WHERE branch = ?1 OR branch IN (SELECT id FROM branch JOIN (SELECT sheet FROM branch WHERE id = ?1)"
    "  USING (sheet)) ORDER BY branch, tick";

static bool read_keyframe(sqlite3_stmt *row, void *context, struct error *error)
{
    (void)error;
    struct keyframes *all = context;
    struct keyframe keyframe = {sql_u32(row, 0), sql_u32(row, 1), sqlite3_column_int64(row, 2)};
    buffer_append(sql_u32(row, 3) ? &all->current : &all->earlier, &keyframe, sizeof keyframe);
    all->size += keyframe.size;
    return true;
}

static size_t count_of(const struct buffer *list)
{
    return list->size / sizeof(struct keyframe);
}

static bool delete_keyframe(sqlite3 *db, struct keyframes *all, struct buffer *list, size_t index,
                            struct error *error)
{
    struct keyframe *slot = (struct keyframe *)list->bytes + index, deleted = *slot;
    all->size -= deleted.size;
    list->size -= sizeof deleted;
    memmove(slot, slot + 1, list->size - index * sizeof deleted);
    return sql_run(db, error, "DELETE FROM keyframe WHERE branch = ? AND tick = ?", "uu", deleted.branch,
                   deleted.tick) &&
           sql_run(db, error, "DELETE FROM plane WHERE branch = ? AND tick = ?", "uu", deleted.branch,
                   deleted.tick);
}

// The blank sheet at tick 0 counts as a keyframe that costs nothing.
static uint32_t tick_before(const struct keyframe *list, size_t index)
{
    return index > 0 ? list[index - 1].tick : 0;
}

// True of the newest keyframe that is older than RECENT_TICKS, and of the one that will succeed it.
static bool is_protected(const struct keyframe *list, size_t index, size_t newest)
{
    int64_t edge = (int64_t)list[newest].tick - RECENT_TICKS;
    return list[index + 1].tick > edge && (index == 0 || list[index - 1].tick <= edge);
}

// Chooses the keyframe whose loss leaves the smallest gap for its age, so that gaps grow with age. Returns
// the newest, which must not be deleted, if there is no other to choose.
static size_t least_useful(const struct buffer *current, bool keep_protected)
{
    const struct keyframe *list = (const void *)current->bytes;
    size_t newest = count_of(current) - 1, best = newest;
    double least = INFINITY;
    for (size_t i = 0; i < newest; i++) {
        double gap = list[i + 1].tick - tick_before(list, i);
        double loss = gap * gap / (list[newest].tick - tick_before(list, i) + 1.0);
        if (loss < least && !(keep_protected && is_protected(list, i, newest))) {
            least = loss;
            best = i;
        }
    }
    return best;
}

// Whether the second newest follows its predecessor so closely that it only served for opening the room,
// which the newest now does.
static bool is_superseded(const struct buffer *current, uint32_t branch)
{
    const struct keyframe *list = (const void *)current->bytes;
    size_t index = count_of(current) - 2;
    return count_of(current) >= 2 && list[index].branch == branch &&
           list[index].tick - tick_before(list, index) < MIN_GAP_TICKS;
}

// While a version is recent, the last keyframe of the version before it is protected too, so that the change
// can be taken back at once.
static bool prune_to_share(sqlite3 *db, struct keyframes *all, uint32_t branch, int64_t share,
                           struct error *error)
{
    struct buffer *current = &all->current, *earlier = &all->earlier;
    uint32_t recent = 0;
    bool ok =
        sql_query(db, sql_take_u32, &recent, error,
                  "SELECT max(tick) - fork < ? FROM keyframe JOIN branch ON branch = id WHERE id = ?", "uu",
                  (uint32_t)RECENT_TICKS, branch) &&
        (!is_superseded(current, branch) || delete_keyframe(db, all, current, count_of(current) - 2, error));
    while (ok && (all->size > share || count_of(current) + count_of(earlier) > MAX_KEYFRAMES)) {
        bool keep_protected = all->size <= share + share / EXCESS_DIVISOR;
        size_t index = count_of(current) > 0 ? least_useful(current, keep_protected) : 0;
        bool has_choice = index + 1 < count_of(current);
        if (count_of(earlier) > (recent && (has_choice || keep_protected) ? 1 : 0))
            ok = delete_keyframe(db, all, earlier, 0, error);
        else if (has_choice)
            ok = delete_keyframe(db, all, current, index, error);
        else
            break;
    }
    return ok;
}

bool keyframe_prune(sqlite3 *db, uint32_t branch, struct error *error)
{
    struct keyframes all = {0};
    int64_t room_size = 0, owners = 0;
    bool ok = sql_query(db, read_keyframe, &all, error, KEYFRAMES, "u", branch) &&
              sql_integer(db, "SELECT sum(size) FROM keyframe", &room_size, error) &&
              sql_integer(db,
                          "SELECT max(1, count(DISTINCT coalesce(sheet, -id))) FROM branch"
                          " WHERE id IN (SELECT branch FROM keyframe)",
                          &owners, error);
    if (ok) {
        int64_t unused = ROOM_BUDGET_BYTES - (room_size - all.size), fair = ROOM_BUDGET_BYTES / owners;
        ok = prune_to_share(db, &all, branch, unused > fair ? unused : fair, error);
    }
    buffer_free(&all.current);
    buffer_free(&all.earlier);
    return ok;
}
