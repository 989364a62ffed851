#include "compute/gl/driver_advice.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_RENDER_NODE = 128, RENDER_NODES = 64 };

// NULL unless the node exists, and Mesa is what drives it.
static const char *read_vendor(const char *root, int node)
{
    char path[PATH_MAX], pci_id[sizeof "0x0000"];
    snprintf(path, sizeof path, "%s/sys/class/drm/renderD%d/device/vendor", root, node);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    if (!fgets(pci_id, sizeof pci_id, file))
        pci_id[0] = '\0';
    fclose(file);
    return strcmp(pci_id, "0x8086") == 0 ? "Intel" : strcmp(pci_id, "0x1002") == 0 ? "AMD" : NULL;
}

void driver_advice_append(const char *root, struct error *error)
{
    for (int node = FIRST_RENDER_NODE; node < FIRST_RENDER_NODE + RENDER_NODES; node++) {
        const char *vendor = read_vendor(root, node);
        if (!vendor)
            continue;
        char device[PATH_MAX];
        snprintf(device, sizeof device, "%s/dev/dri/renderD%d", root, node);
        if (access(device, R_OK | W_OK) != 0)
            error_set(error, "%s; the %s GPU's /dev/dri/renderD%d cannot be opened (%s)%s", error->text,
                      vendor, node, strerror(errno),
                      errno == EACCES ? ": add this user to the group \"render\"" : "");
        else
            error_set(
                error,
                "%s; the %s GPU needs Mesa's driver, with OpenGL 4.3 (on Debian and Ubuntu: apt install "
                "libegl1 libopengl0 libegl-mesa0 libgl1-mesa-dri)",
                error->text, vendor);
        return;
    }
}
