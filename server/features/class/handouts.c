#include "features/class/handouts.h"

#include <time.h>

#include "base/sentence.h"
#include "features/class/seating.h"
#include "features/class/sheets.h"
#include "features/export/zip_export.h"
#include "room/class_layout.h"
#include "room/send.h"
#include "room/sheet_selection.h"

void handouts_add_sheet(const struct room *room, struct live_sheet *live)
{
    struct sheet_record *sheet = &live->record;
    uint32_t after = room->record.rules[sheet->group ? RULE_GROUPS_AFTER : RULE_OWN_AFTER];
    const struct live_sheet *other = room_first_sheet_after(room, after);
    while (other && !(other->record.handout && other->record.group == sheet->group))
        other = other->next;
    sheet->handout = other ? other->record.handout : sheet->id;
    sheet->handed_out = other ? other->record.handed_out : time(NULL);
}

// Removes all of them or, with a refusal, none.
static bool remove_selection(struct session *host, struct sheet_selection selection, enum sentence if_empty)
{
    struct room *room = host->room;
    int count = 0;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!sheet_selection_has(selection, &live->record))
            continue;
        if (zip_export_needs_sheet(room,
                                   &live->record)) { // the host would have neither the sheet nor its copy
            send_refusal(host, "limit", SENTENCE(STILL_EXPORTING), 0);
            return false;
        }
        count++;
    }
    if (count == 0 || count == room_sheet_count(room)) {
        send_refusal(host, count ? "limit" : "missing", SENTENCE_OF(count ? SENTENCE_LAST_SHEET : if_empty),
                     0);
        return false;
    }
    for (struct live_sheet *live = room->live_sheets, *next; live; live = next) {
        next = live->next;
        if (sheet_selection_has(selection, &live->record))
            sheets_remove_unannounced(room, live);
    }
    send_sheets(room, NULL);
    return true;
}

// A class that was working on it is gathered, or its pupils would at once be handed new sheets.
static void remove_handout(struct session *host, const struct client_message *message)
{
    struct room *room = host->room;
    uint32_t handout = message_integer(message, "handout");
    bool in_use =
        room->record.rules[RULE_LAYOUT] != LAYOUT_TOGETHER && layout_current_handout(room) == handout;
    if (remove_selection(host, (struct sheet_selection){.handout = handout}, SENTENCE_NO_SUCH_HANDOUT) &&
        in_use)
        seating_gather(room, layout_class_sheet(room));
}

static void remove_work(struct session *host, const struct client_message *message)
{
    remove_selection(host, (struct sheet_selection){.owner = message_integer(message, "person")},
                     SENTENCE_NO_OWN_SHEETS);
}

const struct message_def HANDOUT_MESSAGES[] = {
    {"remove_handout", ROLE_HOST, remove_handout, {MESSAGE_ID_KEY("handout")}, .needs = NEEDS_NO_SHEET},
    {"remove_work", ROLE_HOST, remove_work, {MESSAGE_ID_KEY("person")}, .needs = NEEDS_NO_SHEET},
    {0},
};
