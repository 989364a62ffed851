#include "cli/frame_export.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/output_files.h"
#include "codec/png.h"

bool camera_start(struct camera *camera, struct sheet *sheet, struct error *error)
{
    camera->sheet = sheet;
    camera->pixels = memory_new((size_t)sheet->picture_width * sheet->picture_height, sizeof(uint32_t));
    camera->tiles = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    if (camera->frames_folder && !draft_make_folder(camera->frames_folder, error))
        return false;
    if (!camera->video_path)
        return true;
    if (!draft_open(&camera->draft, camera->video_path, error))
        return false;
    camera->video_writer = mp4_writer_start(camera->draft.file, sheet->picture_width, sheet->picture_height,
                                            (struct mp4_monitor){0}, error);
    return camera->video_writer ||
           error_set(error, "%s (--frames DIR writes PNG files without it)", error->text);
}

static void copy_tile(struct picture from, int tile, uint32_t *to)
{
    int columns = picture_tiles_along(from.width);
    int left = tile % columns * PICTURE_TILE, top = tile / columns * PICTURE_TILE;
    int width = from.width - left < PICTURE_TILE ? from.width - left : PICTURE_TILE;
    for (int y = top; y < top + PICTURE_TILE && y < from.height; y++)
        memcpy(to + (size_t)y * from.width + left, from.pixels + y * from.stride + left, width * sizeof *to);
}

static bool refresh(struct camera *camera, struct error *error)
{
    struct sheet *sheet = camera->sheet;
    struct picture fresh;
    sheet_take_damage(sheet, camera->tiles);
    sheet_shade(sheet, camera->tiles);
    if (!sheet_collect(sheet, true, &fresh))
        return error_set(error, "the back end failed");
    for (int tile = 0; tile < sheet->tile_count; tile++)
        if (camera->tiles[tile])
            copy_tile(fresh, tile, camera->pixels);
    memset(camera->tiles, 0, sheet->tile_count);
    return true;
}

static bool write_frame(const struct camera *camera, struct picture frame, struct error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%06ld.png", camera->frames_folder, camera->frame_count);
    struct buffer png = {0};
    png_encode(frame, true, &png);
    return output_file(path, &png, error);
}

bool camera_shoot(struct camera *camera, struct error *error)
{
    int width = camera->sheet->picture_width;
    struct picture frame = {camera->pixels, width, camera->sheet->picture_height, width};
    camera->frame_count++;
    return refresh(camera, error) &&
           (!camera->video_writer || mp4_writer_add(camera->video_writer, frame, error)) &&
           (!camera->frames_folder || write_frame(camera, frame, error));
}

bool camera_finish(struct camera *camera, struct error *error)
{
    struct mp4_writer *video_writer = camera->video_writer;
    camera->video_writer = NULL;
    return !video_writer || (mp4_writer_finish(video_writer, error) && draft_keep(&camera->draft, error));
}

void camera_free(struct camera *camera)
{
    mp4_writer_abandon(camera->video_writer);
    draft_discard(&camera->draft);
    free(camera->pixels);
    free(camera->tiles);
}
