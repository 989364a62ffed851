#include "room/authorship.h"

#include <string.h>

#include "room/live_sheet.h"
#include "room/person.h"

// The sample painting is person 0's, and so nobody's.
void authorship_add_painter(struct live_sheet *live, uint32_t person)
{
    struct authorship *authorship = &live->authorship;
    if (!person || person == authorship->person || authorship->several)
        return;
    authorship->several = authorship->person != 0;
    authorship->person = person;
    live->status_changed = true;
}

void authorship_forget(struct live_sheet *live)
{
    live->authorship.known = false;
    live->authorship.outdated = live->status_changed = true;
}

bool authorship_matters(const struct live_sheet *live)
{
    return event_init(live->record.spec.kind->grammar, "fix", &(struct event){0});
}

void authorship_note(struct live_sheet *live, const struct hand *hand, const struct event *event)
{
    const struct event_form *form = &live->record.spec.kind->grammar->forms[event->op];
    if (form->stroke == EVENT_STROKE_BEGINS || strcmp(form->op, "redo") == 0) {
        authorship_add_painter(live, hand->record.person);
    } else if (strcmp(form->op, "clear") == 0) {
        live->authorship.clearer = event->who;
        authorship_forget(live);
    } else if (strcmp(form->op, "unclear") == 0 ||
               (strcmp(form->op, "undo") == 0 && event->who == live->authorship.clearer)) {
        authorship_forget(live);
    }
}

json_t *authorship_describe(const struct live_sheet *live)
{
    const struct authorship *authorship = &live->authorship;
    bool told = authorship->known && !authorship->several && authorship_matters(live);
    return told ? json_integer(authorship->person) : NULL;
}
