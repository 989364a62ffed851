#include "net/listening_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool listens_on(int descriptor, int port)
{
    int listening = 0;
    struct sockaddr_in address = {0};
    return getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listening, &(socklen_t){sizeof listening}) ==
               0 &&
           listening &&
           getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0 &&
           address.sin_family == AF_INET && ntohs(address.sin_port) == port;
}

int listening_socket_find(int port, int limit)
{
    for (int descriptor = 0; descriptor < limit; descriptor++)
        if (listens_on(descriptor, port))
            return descriptor;
    return -1;
}

static bool set_option(int descriptor, int option, int value)
{
    return setsockopt(descriptor, SOL_SOCKET, option, &value, sizeof value) == 0;
}

// The two sockets share the port only for this moment, so that no other process can join them later.
static bool listen_beside(int next, int previous, int port)
{
    struct sockaddr_in any = {.sin_family = AF_INET, .sin_port = htons(port)};
    bool listening = set_option(next, SO_REUSEADDR, 1) && set_option(next, SO_REUSEPORT, 1) &&
                     set_option(previous, SO_REUSEPORT, 1) &&
                     bind(next, (struct sockaddr *)&any, sizeof any) == 0 && listen(next, SOMAXCONN) == 0;
    int cause = errno;
    set_option(next, SO_REUSEPORT, 0);
    set_option(previous, SO_REUSEPORT, 0);
    errno = cause;
    return listening;
}

int listening_socket_widen(int descriptor, int port, struct error *error)
{
    int previous = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    int next = previous < 0 ? -1 : socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (next < 0 || !listen_beside(next, previous, port) || dup3(next, descriptor, O_CLOEXEC) < 0) {
        error_set(error, "port %d: %s", port, strerror(errno));
        if (previous >= 0)
            close(previous);
        previous = -1;
    }
    if (next >= 0)
        close(next);
    return previous;
}

void listening_socket_ignore_arrivals(int previous)
{
    struct sock_filter drop = BPF_STMT(BPF_RET | BPF_K, 0);
    struct sock_fprog filter = {.len = 1, .filter = &drop};
    setsockopt(previous, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
}
