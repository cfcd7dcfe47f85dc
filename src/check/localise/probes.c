/* Writes `coverage.txt`, which `coverage.rs` reads. A line has the number of a probe that was
   reached, or `@` and how many bytes of input have been read, which is -1 once it has ended. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_PROBES 65536
#define MOST_READS 100000
/* A turn that reaches this many probes is taken to be endless. */
#define MOST_STEPS 5000000

static FILE *coverage;
static long reads = 1;
static long steps;
/* The value of `reads` when each probe was last reached. */
static long last_reached[MOST_PROBES];

static void stop(int signal_number) {
    fflush(coverage);
    fflush(stdout);
    _Exit(128 + signal_number);
}

static void start(void) {
    coverage = fopen("coverage.txt", "wb");
    /* Unlike a pipe, a file can say how much of it has been read. */
    if (!coverage || !freopen("input.txt", "rb", stdin)) {
        _Exit(1);
    }
    signal(SIGSEGV, stop);
    signal(SIGFPE, stop);
    signal(SIGILL, stop);
    signal(SIGABRT, stop);
}

void moonlander_probe(int probe) {
    if (!coverage) {
        start();
    }
    if (probe < MOST_PROBES && last_reached[probe] != reads) {
        last_reached[probe] = reads;
        fprintf(coverage, "%d\n", probe);
    }
    /* A program that prints without end is killed with no warning. */
    if (++steps % 2048 == 0) {
        fflush(coverage);
    }
    if (steps > MOST_STEPS || reads > MOST_READS) {
        stop(SIGABRT);
    }
}

int moonlander_read(int result) {
    if (coverage) {
        fprintf(coverage, "@%ld\n", feof(stdin) ? -1 : ftell(stdin));
    }
    reads++;
    steps = 0;
    return result;
}

char *moonlander_read_line(char *result) {
    moonlander_read(0);
    return result;
}
