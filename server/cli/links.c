#include "cli/links.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/keys.h"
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
    [REACH_WSL] = "That address is inside WSL. If others cannot reach it, switch WSL to mirrored\n"
                  "networking, or forward the port and give Windows' address as --public-url.",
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

static void print_host_link(const struct data_dir *data_dir, const char *base_url, const struct listing *room)
{
    char key[TOKEN_SIZE];
    keys_derive_host(data_dir, room->id, room->host_keys, key);
    printf("Host link: %sr/%s/#host=%s\n", base_url, room->code, key);
}

static void print_owner_link(const struct data_dir *data_dir, const char *base_url)
{
    char key[TOKEN_SIZE];
    keys_derive_owner(data_dir, key);
    printf("Owner's link, to make and manage rooms: %sowner#key=%s\n", base_url, key);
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

void links_announce(const struct server *server)
{
    const struct data_dir *data_dir = server->data_dir;
    char base_url[PUBLIC_URL_SIZE];
    enum reach reach = public_url_base(&server->options.public_address, NULL, base_url);
    struct listing room;
    directory_find_oldest(server->directory, &room);

    print_host_link(data_dir, base_url, &room);
    printf("Painters' link: %sr/%s/\n", base_url, room.code);
    print_owner_link(data_dir, base_url);
    if (reach != REACH_LOOPBACK && reach != REACH_OFFLINE)
        puts(
            "\nThese lines hold your keys, so keep them to yourself. For a QR and a code to show the class,\n"
            "open the host link and press Invite.");
    if (server->options.open_lan)
        puts("These work on this machine only. Add --lan to let others on your network in, or open the host "
             "link,\n"
             "press Invite and let the class in from there.");
    else if (ADVICE[reach])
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
    char base_url[PUBLIC_URL_SIZE];
    if (public_url_base(public_address, NULL, base_url) == REACH_LOOPBACK)
        return command_fail(EXIT_FAILURE, "only this machine can reach %s; start the server with --lan",
                            base_url);

    json_t *invitation = invitation_describe(public_address, NULL, room.code);
    if (isatty(STDOUT_FILENO))
        fputs(CLEAR_SCREEN, stdout);
    printf("Scan this, or open %s and type %s.\n\n", base_url, room.code);
    print_qr(json_object_get(invitation, "qr"));
    json_decref(invitation);
    return EXIT_SUCCESS;
}

static void print_rooms(const struct data_dir *data_dir, const char *base_url)
{
    struct directory *directory = directory_read(data_dir);
    struct buffer all = directory_list(directory);
    const struct listing *rooms = (const struct listing *)all.bytes;
    for (size_t i = 0; i < all.size / sizeof *rooms; i++) {
        if (!rooms[i].code[0])
            continue; // it has been reported
        printf("\n%s\n", rooms[i].name[0] ? rooms[i].name : rooms[i].code);
        print_host_link(data_dir, base_url, &rooms[i]);
    }
    buffer_free(&all);
    directory_destroy(directory);
}

struct links_options {
    const char *data;
    struct public_address public_address; // only its public URL
    bool invite;
};

static void take_option(void *context, int option)
{
    struct links_options *options = context;
    if (option == 'd')
        options->data = optarg;
    else if (option == 'i')
        options->invite = true;
    else
        links_take_public_url(options->public_address.public_url);
}

int links_main(int argc, char **argv)
{
    static const struct option OPTIONS[] = {COMMAND_OPTIONS,
                                            {"data", required_argument, NULL, 'd'},
                                            {"public-url", required_argument, NULL, 'u'},
                                            {"invite", no_argument, NULL, 'i'},
                                            {0}};
    struct links_options options = {0};
    command_read_variables(OPTIONS, take_option, &options);
    command_read_flags(argc, argv, OPTIONS, HELP, take_option, &options);

    struct data_dir data_dir;
    struct error error;
    if (!data_dir_open_read_only(&data_dir, options.data ? options.data : command_default_data_folder(),
                                 &error))
        return command_fail(EXIT_FAILURE, "%s", error.text);
    char *base_url = options.public_address.public_url;
    if (!base_url[0]) {
        public_url_read("http://127.0.0.1:8080/", base_url);
        data_dir_load_base_url(&data_dir, base_url);
    }
    int status = EXIT_SUCCESS;
    if (options.invite) {
        status = print_invitation(&data_dir, &options.public_address);
    } else {
        print_owner_link(&data_dir, base_url);
        print_rooms(&data_dir, base_url);
    }
    data_dir_close(&data_dir);
    return status;
}
