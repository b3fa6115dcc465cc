#include "base/output.h"

#include "base/buffer.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static int descriptor = STDOUT_FILENO;
static const char *name = "the output";
static bool reader_left;
static char pending[64 << 10];
static size_t pending_size;

static char target[PATH_MAX], temporary[PATH_MAX + sizeof ".XXXXXX"];
static volatile sig_atomic_t temporary_exists;

_Noreturn static void fail_to_write(void)
{
    fail("cannot write %s: %s", name, strerror(errno));
}

static void remove_temporary(void)
{
    if (temporary_exists)
        (void)unlink(temporary);
}

static void on_interrupt(int number)
{
    static const char text[] = ": interrupted; the output file is as it was\n";
    if (temporary_exists) {
        (void)unlink(temporary);
        const char *program = message_program();
        if (write(STDERR_FILENO, program, strlen(program)) > 0)
            (void)!write(STDERR_FILENO, text, sizeof text - 1);
    }
    /* The handler is reset by now, so the parent sees death by this signal. */
    (void)raise(number);
}

static void create_temporary(void)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND}, old;
        if (sigaction(interrupts[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(interrupts[i], &action, NULL);
    }
    (void)snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    descriptor = mkstemp(temporary);
    temporary_exists = descriptor >= 0;
    if (descriptor < 0 || atexit(remove_temporary) != 0)
        fail_to_write();
    sigprocmask(SIG_SETMASK, &before, NULL);
}

void output_to_file(const char *path)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return;
    name = path;
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        descriptor = open(path, O_WRONLY);
        if (descriptor < 0)
            fail_to_write();
        return;
    }
    /* Replace the file that a link points to, not the link. */
    errno = ENAMETOOLONG;
    if (exists ? !realpath(path, target) : snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        fail_to_write();
    create_temporary();
    const mode_t mask = umask(0);
    umask(mask);
    (void)fchmod(descriptor, exists ? status.st_mode & 0777 : 0666 & ~mask);
}

void output_to_descriptor(int to)
{
    output_flush();
    descriptor = to;
    reader_left = false;
}

static void write_all(struct slice bytes)
{
    progress_clear();
    while (bytes.size > 0 && !reader_left) {
        const ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written >= 0)
            bytes = slice_from(bytes, (size_t)written);
        else if (errno == EPIPE)
            reader_left = true;
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            fail_to_write();
    }
}

void output_flush(void)
{
    write_all((struct slice){pending, pending_size});
    pending_size = 0;
}

void output(struct slice text)
{
    if (text.size > sizeof pending - pending_size)
        output_flush();
    if (text.size > sizeof pending) {
        write_all(text);
    } else if (text.size > 0) {
        memcpy(pending + pending_size, text.data, text.size);
        pending_size += text.size;
    }
}

void output_text(const char *text)
{
    output(slice_of(text));
}

void output_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    output(buffer_slice(&text));
    buffer_free(&text);
}

enum status output_finish(void)
{
    output_flush();
    if (temporary_exists && message_status() == STATUS_OK) {
        if (close(descriptor) != 0 || rename(temporary, target) != 0)
            fail_to_write();
        temporary_exists = false;
    }
    return message_status();
}

bool output_is_file(void)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

size_t output_columns(void)
{
    struct winsize window;
    if (!isatty(descriptor))
        return 0;
    if (ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        return window.ws_col;
    const char *variable = getenv("COLUMNS");
    uint64_t columns = 0;
    const bool given = variable && slice_to_decimal(slice_of(variable), &columns);
    return given && columns > 0 && columns <= USHRT_MAX ? (size_t)columns : 80;
}

bool output_has_colour(void)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(descriptor) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
