// The bytes of an HTTP request, sent to a whole server that runs in this process, on loopback. A $ in them
// stands for the host key.
#include <arpa/inet.h>
#include <assert.h>
#include <ftw.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/keys.h"
#include "fuzz/fuzz.h"
#include "net/listener.h"
#include "store/room_file.h"

enum { UNFINISHED_MS = 5, ANSWER_MS = 200 }; // to wait for what the server makes of it
static const struct room_record ROOM = {"afuzzfuzzfuzzfuz", "AFUFUF", .created = 1};

static char path[] = P_tmpdir "/inkpond-fuzz-XXXXXX", host_key[TOKEN_SIZE];
static struct data_dir folder;
static struct listener *listener;
static struct hub *hub;
static pthread_t simulation;
static pthread_barrier_t in_step;

static void *simulate(void *unused)
{
    static const struct server_options policy = {
        {"127.0.0.1", .port = 80}, 'A', .max_rooms = 4, .room_bytes = 1 << 30, .idle_s = 3600, .threads = 1};
    struct error error;
    hub = hub_open(&folder, fuzz_compute(), listener_sender(listener), &policy, &error);
    assert(hub);
    listener_start(listener, hub);
    pthread_barrier_wait(&in_step);
    hub_run(hub, &error);
    pthread_barrier_wait(&in_step); // hub_stop has returned, so the hub may go
    listener_stop(listener);
    hub_close(hub);
    return unused;
}

static int remove_entry(const char *entry, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(entry);
}

static void stop(void)
{
    hub_stop(hub);
    pthread_barrier_wait(&in_step);
    pthread_join(simulation, NULL);
    listener_close(listener);
    data_dir_close(&folder);
    nftw(path, remove_entry, 4, FTW_DEPTH);
}

static void start(void)
{
    struct error error;
    char file[PATH_MAX];
    struct sheet_record sheet = {1, "Small", .spec = {SHEET_KINDS[1], 32, 32, 1, SHEET_KINDS[1]->model}};
    signal(SIGPIPE, SIG_IGN);
    assert(mkdtemp(path) && data_dir_open(&folder, path, &error));
    data_dir_room_path(&folder, ROOM.id, file);
    assert(room_file_create(file, &ROOM, &sheet, &error));
    keys_derive_host(&folder, ROOM.id, 0, host_key);
    listener = listener_open(&(struct listener_options){"127.0.0.1", .proxy = "127.0.0.1"}, &error);
    assert(listener);
    pthread_barrier_init(&in_step, NULL, 2);
    pthread_create(&simulation, NULL, simulate, NULL);
    pthread_barrier_wait(&in_step);
    atexit(stop);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!listener)
        start();
    bool deletes = memmem(bytes, size, "DELETE", 6) != NULL; // with the key, that would leave no room to try
    struct buffer request = {0};
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '$' && !deletes)
            buffer_append_text(&request, host_key);
        else
            buffer_append(&request, bytes + i, 1);
    }

    struct sockaddr_in address = {AF_INET, htons(listener_port(listener)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct pollfd client = {socket(AF_INET, SOCK_STREAM, 0), .events = POLLIN};
    setsockopt(client.fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
               sizeof(struct linger)); // frees the port
    assert(connect(client.fd, (struct sockaddr *)&address, sizeof address) == 0);
    bool whole = size >= 4 && memcmp(bytes + size - 4, "\r\n\r\n", 4) == 0;
    if (send(client.fd, request.bytes, request.size, 0) > 0)
        poll(&client, 1, whole ? ANSWER_MS : UNFINISHED_MS);
    close(client.fd);
    buffer_free(&request);
    return 0;
}
