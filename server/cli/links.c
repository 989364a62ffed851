#include "cli/links.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/keys.h"
#include "base/log.h"
#include "cli/command.h"
#include "features/class/invitation.h"

static const char HELP[] =
    "usage: inkpond links [options]\n"
    "Prints the owner's link and every room's host link, whether or not the server runs.\n"
    "\n" DATA_HELP "  --public-url URL    what links start with (default: as at the server's last start)\n"
    "  --invite            print only the oldest room's QR and code, for the class to see\n";

static const char *const ADVICE[] = {
    [REACH_LOOPBACK] = "These work on this machine only. Add --lan to let others on your network in.",
    [REACH_OFFLINE] = "This machine is on no network, so these work only here.",
    [REACH_WSL] = "That address is inside WSL. If others cannot reach it, forward the port from Windows and\n"
                  "give Windows' address as --public-url.",
    [REACH_CONTAINER] =
        "That address is inside a container. If others cannot reach it, publish the port and\n"
        "give the computer's own address as --public-url.",
};

static const char CLEAR_SCREEN[] = "\033[H\033[2J";
enum { QR_MARGIN = 2 }; // modules; the code's own light ground is then enough for a phone

void links_take_public_url(char url[PUBLIC_URL_SIZE])
{
    url[0] = '\0';
    if (optarg[0] && !public_url_read(optarg, url))
        exit(command_fail(EXIT_BAD_INPUT,
                          "--public-url takes a URL such as https://school.example/art/, not \"%s\"",
                          optarg));
}

static void print_host_link(const struct data_dir *data_dir, const char *front, const struct listing *room)
{
    char key[TOKEN_SIZE];
    keys_derive_host(data_dir, room->id, room->host_keys, key);
    printf("Host link: %sr/%s/#host=%s\n", front, room->code, key);
}

static void print_owner_link(const struct data_dir *data_dir, const char *front)
{
    char key[TOKEN_SIZE];
    keys_derive_owner(data_dir, key);
    printf("Owner's link, to make and manage rooms: %sowner#key=%s\n", front, key);
}

static bool is_dark(const json_t *rows, int x, int y)
{
    int size = (int)json_array_size(rows);
    return x >= 0 && x < size && y >= 0 && y < size && json_string_value(json_array_get(rows, y))[x] == '1';
}

// Two rows of modules to a line, in black on white whatever the terminal's own colours.
static void print_qr(const json_t *rows)
{
    static const char *const BLOCKS[] = {" ", "▀", "▄", "█"};
    int end = (int)json_array_size(rows) + QR_MARGIN;
    for (int y = -QR_MARGIN; y < end; y += 2) {
        fputs("  \033[38;5;16;48;5;231m", stdout);
        for (int x = -QR_MARGIN; x < end; x++)
            fputs(BLOCKS[is_dark(rows, x, y) + 2 * is_dark(rows, x, y + 1)], stdout);
        puts("\033[0m");
    }
}

void links_announce(const struct data_dir *data_dir, struct directory *directory,
                    const struct public_address *public_address)
{
    char front[PUBLIC_URL_SIZE];
    enum reach reach = public_url_of(public_address, NULL, front);
    struct listing room;
    directory_find_oldest(directory, &room);
    data_dir_save_base_url(data_dir, front);
    if (reach == REACH_OFFLINE)
        log_warning("server.offline", "this machine is on no network");

    print_host_link(data_dir, front, &room);
    printf("Painters' link: %sr/%s/\n", front, room.code);
    print_owner_link(data_dir, front);
    if (reach != REACH_LOOPBACK && reach != REACH_OFFLINE)
        puts(
            "\nThese lines hold your keys, so keep them to yourself. For a QR and a code to show the class,\n"
            "open the host link and press Invite.");
    if (ADVICE[reach])
        puts(ADVICE[reach]);
    fflush(stdout);
}

// The screen is cleared first, since it may still show keys.
static int print_invitation(const struct data_dir *data_dir, const struct public_address *public_address)
{
    struct directory *directory = directory_read(data_dir);
    struct listing room;
    bool found = directory_find_oldest(directory, &room);
    directory_destroy(directory);
    if (!found)
        return command_fail(EXIT_FAILURE, "%s has no room to invite anyone to", data_dir->path);
    char front[PUBLIC_URL_SIZE];
    if (public_url_of(public_address, NULL, front) == REACH_LOOPBACK)
        return command_fail(EXIT_FAILURE, "only this machine can reach %s; start the server with --lan",
                            front);

    json_t *invitation = listing_invite(public_address, NULL, room.code);
    if (isatty(STDOUT_FILENO))
        fputs(CLEAR_SCREEN, stdout);
    printf("Scan this, or open %s and type %s.\n\n", front, room.code);
    print_qr(json_object_get(invitation, "qr"));
    json_decref(invitation);
    return EXIT_SUCCESS;
}

static void print_rooms(const struct data_dir *data_dir, const char *front)
{
    struct directory *directory = directory_read(data_dir);
    struct buffer all = directory_list(directory);
    const struct listing *rooms = (const struct listing *)all.bytes;
    for (size_t i = 0; i < all.size / sizeof *rooms; i++) {
        if (!rooms[i].code[0])
            continue; // it has been reported
        printf("\n%s\n", rooms[i].name[0] ? rooms[i].name : rooms[i].code);
        print_host_link(data_dir, front, &rooms[i]);
    }
    buffer_free(&all);
    directory_destroy(directory);
}

struct wish {
    const char *data;
    struct public_address public_address; // only its public URL
    bool invite;
};

static void take_option(void *context, int option)
{
    struct wish *wish = context;
    if (option == 'd')
        wish->data = optarg;
    else if (option == 'i')
        wish->invite = true;
    else
        links_take_public_url(wish->public_address.public_url);
}

int links_main(int argc, char **argv)
{
    static const struct option OPTIONS[] = {COMMAND_OPTIONS,
                                            {"data", required_argument, NULL, 'd'},
                                            {"public-url", required_argument, NULL, 'u'},
                                            {"invite", no_argument, NULL, 'i'},
                                            {0}};
    struct wish wish = {0};
    command_read_variables(OPTIONS, take_option, &wish);
    command_read_flags(argc, argv, OPTIONS, HELP, take_option, &wish);

    struct data_dir data_dir;
    struct error error;
    if (!data_dir_open_read_only(&data_dir, wish.data ? wish.data : command_default_data_folder(), &error))
        return command_fail(EXIT_FAILURE, "%s", error.text);
    char *front = wish.public_address.public_url;
    if (!front[0]) {
        public_url_read("http://127.0.0.1:8080/", front);
        data_dir_load_base_url(&data_dir, front);
    }
    int status = EXIT_SUCCESS;
    if (wish.invite) {
        status = print_invitation(&data_dir, &wish.public_address);
    } else {
        print_owner_link(&data_dir, front);
        print_rooms(&data_dir, front);
    }
    data_dir_close(&data_dir);
    return status;
}
