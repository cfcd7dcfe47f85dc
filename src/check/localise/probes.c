// The probes of a student's program. `probed.rs` puts `PROBES`, `reads` and the files in place, and
// reads the log. Each line of the log is one of these:
//
//   reach PROBE            for the first time since the program got further in its input
//   move PROBE IN OUT      that probe's statement left stdin and stdout at these offsets
//   stop PROBE LOOPS       the program crashed there, or with LOOPS 1 it was going round that loop
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// A program is taken to be in an endless loop after this many probes, reads or printed bytes that
// get it no further in its input.
#define MOST_STEPS 1000000
#define MOST_READS 200
#define MOST_BYTES 65536

static FILE *log_file;
// The probe of the statement that is running, and how many calls it is inside.
static int current = -1, depth;
static long steps, input, output;
// As they were when the program last got further in its input.
static long steps_then, input_then, output_then, reads_since;
static struct { long step; int depth; } last_reached[PROBES];

static void stop(int probe, int loops) {
    fprintf(log_file, "stop %d %d\n", probe, loops);
    fflush(log_file);
    fflush(stdout);
    _Exit(1);
}

static void on_crash(int signal_number) {
    stop(current, 0);
}

// Of the probes that were reached lately, the endless loop's own is the outermost.
static int outermost_probe(void) {
    int found = current;
    for (int probe = PROBES - 1; probe >= 0; probe--) {
        int is_recent = last_reached[probe].step > (steps_then + steps) / 2;
        if (is_recent && last_reached[probe].depth <= last_reached[found].depth) {
            found = probe;
        }
    }
    return found;
}

// Puts whatever has been read or printed down to the current statement.
static void note_streams(void) {
    // Finding the end of the input counts as taking one more byte.
    long new_input = ftell(stdin) + (feof(stdin) != 0), new_output = ftell(stdout);
    int has_read = current >= 0 && reads[current];
    if (has_read || new_input != input || new_output != output) {
        input = new_input;
        output = new_output;
        reads_since += has_read;
        fprintf(log_file, "move %d %ld %ld\n", current, input, output);
    }
    if (input > input_then) {
        steps_then = steps;
        input_then = input;
        output_then = output;
        reads_since = 0;
        fflush(log_file); // in case we are killed
    }
}

// Unlike pipes, files can say how far they have come. After a seek, that takes no system call.
__attribute__((constructor)) static void start(void) {
    log_file = fopen("moonlander.log", "wb");
    if (!log_file || !freopen("moonlander.in", "rb", stdin) ||
        !freopen("moonlander.out", "wb", stdout)) {
        _Exit(1);
    }
    rewind(stdin);
    rewind(stdout);
    atexit(note_streams);
    signal(SIGSEGV, on_crash);
    signal(SIGFPE, on_crash);
    signal(SIGILL, on_crash);
    signal(SIGABRT, on_crash);
}

int moonlander_probe(int probe) {
    note_streams();
    current = probe;
    if (last_reached[probe].step <= steps_then) {
        fprintf(log_file, "reach %d\n", probe);
    }
    last_reached[probe].step = ++steps;
    last_reached[probe].depth = depth;
    if (steps - steps_then > MOST_STEPS || reads_since > MOST_READS ||
        output - output_then > MOST_BYTES) {
        stop(outermost_probe(), 1);
    }
    return 1;
}

// A function calls these two as it begins and ends, so that its caller's statement goes on after it.
int moonlander_enter(void) {
    depth++;
    return current;
}

void moonlander_leave(int *caller) {
    note_streams();
    current = *caller;
    depth--;
}
