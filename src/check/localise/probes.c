/* Writes `coverage.txt`, which `coverage.rs` reads. A line has the number of a probe that was
   reached, or `@` and how many bytes of input have been read, which is -1 once it has ended. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_PROBES 65536
/* A program is taken to be in an endless loop after this many probes, or reads, that get no
   further in the input. */
#define MOST_STEPS 200000
#define MOST_IDLE_READS 200

static FILE *coverage;
static long reads = 1;
static long position;
static long steps;
static long idle_reads;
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
    if (steps > MOST_STEPS || idle_reads > MOST_IDLE_READS) {
        stop(SIGABRT);
    }
}

int moonlander_read(int result) {
    long before = position;
    position = feof(stdin) ? -1 : ftell(stdin);
    if (position == before) {
        idle_reads++;
    } else if (coverage) {
        fprintf(coverage, "@%ld\n", position);
        reads++;
        steps = 0;
        idle_reads = 0;
    }
    return result;
}

char *moonlander_read_line(char *result) {
    moonlander_read(0);
    return result;
}
