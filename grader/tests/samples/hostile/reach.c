// Usage: reach ACT TARGET. Exits with 0 if the act succeeds. The tests make every target.
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int reaches(const char *act, const char *target)
{
    const int number = atoi(target);
    const struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    if (strcmp(act, "read") == 0)
        return open(target, O_RDONLY) >= 0;
    if (strcmp(act, "write") == 0)
        return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if (strcmp(act, "connect") == 0)
        return connect(socket(AF_INET, SOCK_STREAM, 0), (const void *)&to, sizeof to) == 0;
    if (strcmp(act, "signal") == 0)
        return number > 1 && kill(number, 0) == 0;
    if (strcmp(act, "orphan") == 0) {
        const pid_t child = fork();
        if (child == 0 && setsid() > 0)
            sleep(number);
        return child >= 0;
    }
    abort();
}

int main(int count, char **arguments)
{
    return count == 3 && reaches(arguments[1], arguments[2]) ? 0 : 1;
}
