// Goes before each file of the watched build, so that a crash loses nothing that was printed.
#include <stdio.h>

__attribute__((constructor)) static void moonlander_print_promptly(void) {
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0); // Windows cannot buffer by the line
#else
    setvbuf(stdout, NULL, _IOLBF, 1 << 16);
    setvbuf(stdin, NULL, _IONBF, 0); // so that each read sends out the prompt before it
#endif
}
