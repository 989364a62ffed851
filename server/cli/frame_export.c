#include "cli/frame_export.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/output_files.h"
#include "codec/png.h"

bool frame_export_start(struct frame_export *frames, struct sheet *sheet, struct error *error)
{
    frames->sheet = sheet;
    frames->pixels = memory_new((size_t)sheet->picture_width * sheet->picture_height, sizeof(uint32_t));
    frames->tiles = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    if (frames->frames_folder && !output_make_folder(frames->frames_folder, error))
        return false;
    if (!frames->video_path)
        return true;
    if (!atomic_file_open(&frames->video_file, frames->video_path, error))
        return false;
    frames->video_writer =
        mp4_writer_start(frames->video_file.file, sheet->picture_width, sheet->picture_height, error);
    return frames->video_writer != NULL;
}

static void copy_tile(struct picture from, int tile, uint32_t *to)
{
    int columns = picture_tiles_along(from.width);
    int left = tile % columns * PICTURE_TILE, top = tile / columns * PICTURE_TILE;
    int width = from.width - left < PICTURE_TILE ? from.width - left : PICTURE_TILE;
    for (int y = top; y < top + PICTURE_TILE && y < from.height; y++)
        memcpy(to + (size_t)y * from.width + left, from.pixels + y * from.stride + left, width * sizeof *to);
}

static bool refresh(struct frame_export *frames, struct error *error)
{
    struct sheet *sheet = frames->sheet;
    struct picture fresh;
    sheet_take_damage(sheet, frames->tiles);
    sheet_shade(sheet, frames->tiles);
    if (!sheet_collect(sheet, true, &fresh))
        return error_set(error, "the back end failed");
    for (int tile = 0; tile < sheet->tile_count; tile++)
        if (frames->tiles[tile])
            copy_tile(fresh, tile, frames->pixels);
    memset(frames->tiles, 0, sheet->tile_count);
    return true;
}

static bool write_frame(const struct frame_export *frames, struct picture frame, struct error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%06ld.png", frames->frames_folder, frames->frame_count);
    struct buffer png = {0};
    png_encode(frame, true, &png);
    return output_file(path, &png, error);
}

bool frame_export_add(struct frame_export *frames, struct error *error)
{
    int width = frames->sheet->picture_width;
    struct picture frame = {frames->pixels, width, frames->sheet->picture_height, width};
    frames->frame_count++;
    return refresh(frames, error) &&
           (!frames->video_writer || mp4_writer_add(frames->video_writer, frame, error)) &&
           (!frames->frames_folder || write_frame(frames, frame, error));
}

bool frame_export_finish(struct frame_export *frames, struct error *error)
{
    struct mp4_writer *video_writer = frames->video_writer;
    frames->video_writer = NULL;
    return !video_writer ||
           (mp4_writer_finish(video_writer, error) && atomic_file_commit(&frames->video_file, error));
}

void frame_export_free(struct frame_export *frames)
{
    mp4_writer_abandon(frames->video_writer);
    atomic_file_discard(&frames->video_file);
    free(frames->pixels);
    free(frames->tiles);
}
