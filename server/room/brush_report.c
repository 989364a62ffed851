#include "room/brush_report.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "room/send.h"

static const int64_t REPORT_GAP_US = 100 * US_PER_MS;
static const int64_t POLL_GAP_US = 10 * US_PER_MS; // while a reading is on its way from the GPU

void brush_report_begin(struct session *session, struct live_sheet *live)
{
    session->brush = (struct brush_report){0};
    live->may_have_brushes = live->sheet->spec.kind->read_brushes != NULL;
}

static struct brush_report report_of(const struct sheet_brush *brush)
{
    int opacity_percent = (int)lroundf(100 * brush->opacity);
    return (struct brush_report){opacity_percent ? brush->rgb : 0, opacity_percent,
                                 (int)lroundf(100 * (1 - brush->left))};
}

static void send_if_changed(struct session *session, struct brush_report report)
{
    if (memcmp(&report, &session->brush, sizeof report) == 0)
        return;
    session->brush = report;
    send_to(session->room,
            (struct audience){.session = session, .type = OUT_NEWEST_TEXT, .topic = TOPIC_BRUSH},
            json_pack("{ss sI so sf sf}", "type", "brush", "event", (json_int_t)session->hand->record.applied,
                      "color", json_sprintf("#%06x", report.rgb), "opacity", report.opacity_percent / 100.0,
                      "left", (100 - report.spent_percent) / 100.0));
}

static void tell_painter(const struct room *room, const struct live_sheet *live,
                         const struct sheet_brush *brush)
{
    for (struct session *session = room->sessions; session; session = session->next)
        if (session->hand->record.who == brush->who && session->hand->record.stroke_sheet == live->record.id)
            send_if_changed(session, report_of(brush));
}

int64_t brush_report_run(const struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (!live->may_have_brushes)
        return CLOCK_NEVER;
    if (now_us < live->brushes_us)
        return live->brushes_us;
    struct buffer brushes = {0};
    bool arrived = live->sheet->spec.kind->read_brushes(live->sheet->state, &brushes);
    size_t count = brushes.size / sizeof(struct sheet_brush);
    for (size_t i = 0; i < count; i++)
        tell_painter(room, live, (const struct sheet_brush *)brushes.bytes + i);
    buffer_free(&brushes);
    live->may_have_brushes = !arrived || count > 0;
    live->brushes_us = now_us + (arrived ? REPORT_GAP_US : POLL_GAP_US);
    return live->may_have_brushes ? live->brushes_us : CLOCK_NEVER;
}
