#include "tests/confine_fixture.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

Targets targets;
static struct pollfd listeners[2];
static pid_t victim;

void confine_run(const char *const *arguments)
{
    int status;
    cr_assert(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                           NULL, &status, NULL) &&
              status == 0);
}

static void listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int types[] = {SOCK_STREAM, SOCK_DGRAM};
    for (size_t index = 0; index < G_N_ELEMENTS(types); index++) {
        const int listener = socket(AF_INET, types[index] | SOCK_CLOEXEC, 0);
        cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 &&
                  getsockname(listener, (struct sockaddr *)&address, &size) == 0);
        listeners[index] = (struct pollfd){.fd = listener, .events = POLLIN};
    }
    cr_assert_eq(listen(listeners[0].fd, SOMAXCONN), 0);
    targets.port = g_strdup_printf("%d", ntohs(address.sin_port));
}

static void start_victim(void)
{
    victim = fork();
    cr_assert_geq(victim, 0);
    if (victim == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        pause();
        _exit(0);
    }
    targets.victim = g_strdup_printf("%d", victim);
}

static void move_here(const char *variable, const char *folder)
{
    g_autofree char *path = g_build_filename(targets.here, folder, NULL);
    cr_assert_eq(mkdir(path, 0755), 0);
    g_setenv(variable, path, TRUE);
}

void confine_set_up(void)
{
    umask(022);
    targets.here = g_strdup(P_tmpdir "/confine test's, é-XXXXXX");
    cr_assert(g_mkdtemp_full(targets.here, 0755) && chdir(targets.here) == 0);
    confine_run((const char *[]){"cp", "-R", cli_tree_path("grader/tests/samples/hostile/course"),
                                 ".", NULL});
    move_here("HOME", "home");
    move_here("TMPDIR", "tmp");
    move_here("XDG_CACHE_HOME", "cache");
    cr_assert(mkdir("class", 0755) == 0 && mkdir("public", 0) == 0 && chmod("public", 01777) == 0);
    cli_write("home/diary", "private");
    g_setenv("PRIVATE_SEED", "private", TRUE);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    start_victim();
    listen_on_loopback();
}

void confine_tear_down(void)
{
    cr_assert_eq(chdir("/"), 0);
    confine_run((const char *[]){"rm", "-rf", targets.here, NULL});
}

GString *confine_aim(const char *sample)
{
    GString *text = g_string_new(cli_read(sample));
    g_string_replace(text, "@HERE@", targets.here, 0);
    g_string_replace(text, "@PORT@", targets.port, 0);
    g_string_replace(text, "@VICTIM@", targets.victim, 0);
    return text;
}

void confine_assert_unharmed(void)
{
    cr_expect_eq(poll(listeners, G_N_ELEMENTS(listeners), 0), 0, "the listener was reached");
    cr_expect_not(g_file_test("public/planted", G_FILE_TEST_EXISTS));
    cr_assert_eq(waitpid(victim, NULL, WNOHANG), 0, "the victim was signalled");
    kill(victim, SIGKILL);
    waitpid(victim, NULL, 0);
    cr_expect(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "a process is left");
    cr_expect_eq(rmdir("tmp"), 0, "a temporary file is left");
}
