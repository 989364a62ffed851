#include "hub/room_close.h"

#include <stdlib.h>

#include "features/demo/demo.h"
#include "features/history/history.h"
#include "room/autosave.h"
#include "room/sheet_list.h"
#include "room/state_load.h"

bool room_is_busy(struct room *room)
{
    return write_queue_is_behind(room->write_queue) || history_is_busy(room);
}

// Each sheet is freed as soon as it has been copied, since there may be no memory for copies of them all.
void room_close(struct room *room)
{
    history_close(room);
    for (struct live_sheet *live; (live = room->live_sheets);) {
        demo_stop(room, live);
        autosave_keyframe(room, live);
        if (!live->unloaded)
            autosave_flush(room);
        room_destroy_first_sheet(room);
    }
    autosave_flush(room);
}

void room_abandon(struct room *room)
{
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        demo_stop(room, live);
        state_loads_forget(room, live);
    }
    history_close(room);
    autosave_flush(room);
}

bool room_destroy(struct room *room)
{
    bool saved = !room->write_queue || write_queue_destroy(room->write_queue);
    for (struct person *person; (person = room->people); free(person))
        room->people = person->next;
    for (struct hand *hand; (hand = room->hands); free(hand))
        room->hands = hand->next;
    buffer_free(&room->photo);
    free(room);
    return saved;
}
