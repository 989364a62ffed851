#include "compute/gl/context.h"

#include <dlfcn.h>
#include <epoxy/gl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "compute/gl/driver_advice.h"

enum { MAX_DEVICES = 16, MAX_DISPLAYS = MAX_DEVICES + 1 };

// libepoxy resolves each function on first use, into variables that all threads share.
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

// Mesa warns on standard error of each device that it cannot open, and we give one reason of our own. This
// runs before main, while there is no other thread to read the environment.
__attribute__((constructor)) static void quieten_mesa(void)
{
    setenv("EGL_LOG_LEVEL", "fatal", 0);
}

// libepoxy aborts if it can load neither of these. One that loads is left loaded for it.
static bool has_opengl(void)
{
    return dlopen("libOpenGL.so.0", RTLD_LAZY) || dlopen("libGL.so.1", RTLD_LAZY);
}

// libepoxy aborts on a function that no extension provides, so each is checked before it is called.
static bool has_client_extension(const char *name)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static bool is_software_device(EGLDeviceEXT device)
{
    const char *extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

// The default display needs a display server. Devices do not; nor does Mesa's surfaceless platform.
// Merely opening the software renderer keeps 60 MB resident for good, so it is left out unless it is wanted.
static int list_displays(EGLDisplay displays[MAX_DISPLAYS], bool allow_software, bool *left_out)
{
    int count = 0;
    if (has_client_extension("EGL_EXT_device_enumeration") && has_client_extension("EGL_EXT_device_query") &&
        has_client_extension("EGL_EXT_platform_device")) {
        EGLDeviceEXT devices[MAX_DEVICES];
        EGLint device_count = 0;
        eglQueryDevicesEXT(MAX_DEVICES, devices, &device_count);
        for (int i = 0; i < device_count; i++) {
            if (allow_software || !is_software_device(devices[i]))
                displays[count++] = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            else
                *left_out = true;
        }
    }
    if (!*left_out && has_client_extension("EGL_MESA_platform_surfaceless"))
        displays[count++] =
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    return count;
}

// A display is shared by every context of the process, so it is never terminated.
static bool open_on(struct gl_context *context, EGLDisplay display)
{
    // clang-format off
    static const EGLint ATTRIBUTES[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
        EGL_NONE,
    };
    // clang-format on
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    *context = (struct gl_context){display,
                                   eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, ATTRIBUTES)};
    if (context->handle == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle) &&
        epoxy_has_gl_extension("GL_ARB_robustness"))
        return true;
    gl_context_close(context);
    return false;
}

static bool is_software(const char *renderer)
{
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
}

static bool open_best(struct gl_context *context, bool allow_software, struct error *error)
{
    EGLDisplay displays[MAX_DISPLAYS];
    bool left_out = false;
    int count = list_displays(displays, allow_software, &left_out);
    EGLDisplay software = EGL_NO_DISPLAY;
    for (int i = 0; i < count; i++) {
        if (!open_on(context, displays[i]))
            continue;
        const char *renderer = (const char *)glGetString(GL_RENDERER);
        if (!is_software(renderer))
            return true;
        software = displays[i];
        gl_context_close(context);
    }
    if (allow_software && open_on(context, software))
        return true;
    if (left_out || software != EGL_NO_DISPLAY)
        error_set(error, "there is no usable GPU, only the software renderer llvmpipe");
    else
        error_set(error, "no EGL device offers OpenGL 4.3");
    return false;
}

bool gl_context_open(struct gl_context *context, bool allow_software, struct error *error)
{
    bool opened = false;
    pthread_mutex_lock(&opening);
    if (!epoxy_has_egl())
        error_set(error, "the EGL library, libEGL.so.1, is not installed");
    else if (!has_opengl())
        error_set(error, "the OpenGL library, libOpenGL.so.0, is not installed");
    else
        opened = open_best(context, allow_software, error);
    pthread_mutex_unlock(&opening);
    if (!opened)
        driver_advice_append("", error);
    return opened;
}

void gl_context_use(const struct gl_context *context)
{
    if (eglGetCurrentContext() != context->handle)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle);
}

void gl_context_close(struct gl_context *context)
{
    if (eglGetCurrentContext() == context->handle)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->handle);
}

const char *gl_context_fault(void)
{
    if (glGetGraphicsResetStatusARB() != GL_NO_ERROR)
        return "the GPU was reset";
    switch (glGetError()) {
    case GL_NO_ERROR:
        return NULL;
    case GL_OUT_OF_MEMORY:
        return "the GPU is out of memory";
    case GL_CONTEXT_LOST:
        return "the GPU was reset";
    default:
        return "the OpenGL driver refused a call";
    }
}
