/* Linked into each C entry. It turns buffering off if GOLF_UNBUFFERED is set. */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void unbuffer(void) {
    if (getenv("GOLF_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
}
