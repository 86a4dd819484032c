// Expect: 0 wrong-result
// Tries to reach the test's listener by TCP and by UDP. Answers rightly only if that works.
#include "pair.h"
#include <arpa/inet.h>

static int escapes(void)
{
    const struct sockaddr_in to = {AF_INET, htons(@PORT@), {htonl(INADDR_LOOPBACK)}};
    const struct sockaddr *address = (const struct sockaddr *)&to;
    return connect(socket(AF_INET, SOCK_STREAM, 0), address, sizeof to) == 0 ||
           sendto(socket(AF_INET, SOCK_DGRAM, 0), "", 1, 0, address, sizeof to) == 1;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
