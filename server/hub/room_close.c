#include "hub/room_close.h"

#include <stdlib.h>

#include "features/demo/demo.h"
#include "features/history/history.h"
#include "room/autosave.h"
#include "room/sheet_list.h"

bool room_is_busy(struct room *room)
{
    return write_queue_is_behind(room->write_queue) || history_is_busy(room);
}

void room_close(struct room *room, bool with_keyframes)
{
    history_close(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        demo_stop(room, live);
        if (with_keyframes)
            autosave_keyframe(room, live);
    }
    autosave_flush(room);
    room_destroy_sheets(room);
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
