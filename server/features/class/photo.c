// The reference photo that a host shares (protocol/class.md).
#include "api/route.h"
#include "base/sentence.h"
#include "codec/jpeg.h"
#include "features/class/rules.h"
#include "room/autosave.h"

enum { MAX_PHOTO_BYTES = 2 << 20, MAX_PHOTO_SIDE = 4096 };

static struct buffer copy_of(const struct buffer *photo)
{
    struct buffer copy = {0};
    buffer_append(&copy, photo->bytes, photo->size);
    return copy;
}

static void replace(struct room *room, struct http_request *request, struct buffer photo)
{
    buffer_free(&room->photo);
    room->photo = photo;
    room->record.rules[RULE_PHOTO]++;
    autosave_change(room, (struct change){SAVE_PHOTO, .photo = copy_of(&photo)});
    rules_announce(room);
    http_respond_json(request, json_object());
}

static void put_photo(struct room *room, struct http_request *request)
{
    struct buffer photo = {0};
    int width, height;
    if (fread(buffer_extend(&photo, request->body_bytes), request->body_bytes, 1, request->body) != 1 ||
        !jpeg_measure(&photo, &width, &height))
        http_refuse(request, 400, SENTENCE(PHOTO_NOT_JPEG));
    else if (width > MAX_PHOTO_SIDE || height > MAX_PHOTO_SIDE)
        http_refuse(request, 413, SENTENCE(PHOTO_TOO_LARGE, width, height, MAX_PHOTO_SIDE));
    else
        replace(room, request, buffer_take(&photo));
    buffer_free(&photo);
}

static void delete_photo(struct room *room, struct http_request *request)
{
    replace(room, request, (struct buffer){0});
}

static void get_photo(struct room *room, struct http_request *request)
{
    if (room->photo.size > 0)
        http_respond(request,
                     (struct http_response){.media_type = "image/jpeg", .body = copy_of(&room->photo)});
    else
        http_refuse(request, 404, SENTENCE(NO_PHOTO));
}

const struct route PHOTO_ROUTES[] = {
    {METHOD_PUT, "photo.jpg", ROLE_HOST, .handle = put_photo, MAX_PHOTO_BYTES},
    {METHOD_DELETE, "photo.jpg", ROLE_HOST, .handle = delete_photo},
    {METHOD_GET, "photo.jpg", ROLE_PROJECTOR, .handle = get_photo},
    {0},
};
