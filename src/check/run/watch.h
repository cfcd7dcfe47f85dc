/* Goes before each file of a program, and writes a tag into its stdout when a line prints, reads or loops.
   A tag is \1\3, a letter, the line, a space, the file and \2. `tags.rs` takes them out again. */
#include <stdio.h>

#define WATCH_QUOTE(text) #text
#define WATCH_NUMBER(line) WATCH_QUOTE(line)
#define WATCH_PLACE WATCH_NUMBER(__LINE__) " " __FILE__
#define WATCH_TAG(letter) "\1\3" letter WATCH_PLACE "\2"

/* Declared here, as a program may use the other names of these headers for its own things. */
char *getenv(const char *name);
void _Exit(int status);
/* Weak, because dcc also links each program without the sanitizers. */
__attribute__((weak))
void __sanitizer_symbolize_pc(void *address, const char *format, char *place, size_t size);

/* Most tags are slow, so they are written only when a fault is being located. */
static int watch_is_locating;

/* So that a crash loses nothing that was printed. Windows cannot buffer by the line. */
__attribute__((constructor)) static void watch_start(void) {
    watch_is_locating = getenv("WATCH_LOCATING") != NULL;
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0);
    /* With a buffer, ftell there takes each line to end in two bytes. */
    if (watch_is_locating) {
        setvbuf(stdin, NULL, _IONBF, 0);
    }
#else
    setvbuf(stdout, NULL, _IOLBF, 1 << 16);
#endif
}

/* Windows and 32-bit Arm lack these two functions of <unwind.h>. */
#if defined WATCH_HAS_SYMBOLS && !defined _WIN32 && !defined __arm__
typedef int watch_backtrace(int (*visit)(void *frame, void *data), void *data);
void *_Unwind_GetIP(void *frame);
void *dlsym(void *library, const char *name);

/* The RTLD_NEXT of <dlfcn.h>. */
#define WATCH_IN_LIBRARIES ((void *)-1)
#define WATCH_DEEPEST 128

/* Return addresses, innermost first. */
struct watch_stack {
    int depth;
    void *calls[WATCH_DEEPEST];
};

/* Any result but 0 ends the walk. */
static int watch_add_call(void *frame, void *to) {
    struct watch_stack *stack = to;
    stack->calls[stack->depth++] = _Unwind_GetIP(frame);
    return stack->depth == WATCH_DEEPEST;
}

/* Says how many calls on the stack this print shares with the one before, and where the innermost
   of them is. Weak, so that all of a program's files use one copy. */
__attribute__((weak)) void watch_caller(void) {
    static struct watch_stack before;
    /* Finding a line is slow, so the last one at each depth is kept. */
    static struct { void *call; char place[1024]; } known[WATCH_DEEPEST];
    struct watch_stack now = {0};
    int shared = 0;
    if (!getenv("WATCH_CALLERS")) {
        return;
    }
    /* It is not called directly, because dcc links in one of its own, which reports an error. */
    watch_backtrace *backtrace = (watch_backtrace *)dlsym(WATCH_IN_LIBRARIES, "_Unwind_Backtrace");
    if (backtrace) {
        backtrace(watch_add_call, &now);
    }
    /* The innermost two are this function and the print itself. */
    while (shared < now.depth - 2 && shared < before.depth - 2 &&
           now.calls[now.depth - 1 - shared] == before.calls[before.depth - 1 - shared]) {
        shared++;
    }
    before = now;
    if (shared == 0 || now.depth == WATCH_DEEPEST) {
        fputs("\1\3c0 0 \2", stdout);
        return;
    }
    if (known[shared].call != now.calls[now.depth - shared]) {
        known[shared].call = now.calls[now.depth - shared];
        __sanitizer_symbolize_pc(known[shared].call, "%l %s", known[shared].place,
                                 sizeof known[shared].place);
    }
    fprintf(stdout, "\1\3c%d %s\2", shared, known[shared].place);
}
#else
static inline void watch_caller(void) {}
#endif

#define WATCH_END "\1\3e0 \2"

static inline int watch_printed(int result) {
    if (watch_is_locating) {
        fputs(WATCH_END, stdout);
    }
    return result;
}

/* Finding the end of the input counts as taking one more byte. */
static inline long watch_position(void) {
    return watch_is_locating ? ftell(stdin) + (feof(stdin) != 0) : 0;
}

static inline void watch_taken(long from, const char *place) {
    if (watch_is_locating) {
        fprintf(stdout, "\1\3t%ld %ld %s\2", from, watch_position(), place);
    }
    fputs(WATCH_END, stdout);
}

static inline void watch_loop(const char *tag) {
    if (watch_is_locating) {
        fputs(tag, stdout);
        fflush(stdout);
    }
}

#define WATCH_PRINT(call) \
    (watch_is_locating ? (watch_caller(), fputs(WATCH_TAG("p"), stdout)) : 0, watch_printed(call))
#define WATCH_READ(call) ({ \
    long watch_from = (fputs(WATCH_TAG("r"), stdout), fflush(stdout), watch_position()); \
    __auto_type watch_result = call; \
    watch_taken(watch_from, WATCH_PLACE); \
    watch_result; })
/* A loop writes a tag each time that it doubles its record of rounds without ending. */
#define WATCH_ROUND ({ \
    static unsigned long long watch_record = 1; \
    if (++watch_rounds == watch_record) { watch_record *= 2; watch_loop(WATCH_TAG("l")); } \
    1; })

#undef printf
#undef putchar
#undef getchar
#undef getc
#define printf(...) WATCH_PRINT((printf)(__VA_ARGS__))
#define puts(text) WATCH_PRINT((puts)(text))
#define putchar(character) WATCH_PRINT((putchar)(character))
#define scanf(...) WATCH_READ((scanf)(__VA_ARGS__))
#define getchar() WATCH_READ((getchar)())
#define fscanf(...) WATCH_READ((fscanf)(__VA_ARGS__))
#define fgets(...) WATCH_READ((fgets)(__VA_ARGS__))
#define fgetc(file) WATCH_READ((fgetc)(file))
#define getc(file) WATCH_READ((getc)(file))
/* Nothing can go before a `while`, as it may end a `do`. So its count goes on after a `break`. */
#define while(...) while (({ \
    static unsigned long long watch_rounds; \
    (__VA_ARGS__) ? WATCH_ROUND : (watch_rounds = 0); }))
#define for(...) \
    for (unsigned long long watch_rounds = 0, watch_once = 1; watch_once; watch_once = 0) \
        for (__VA_ARGS__) if (!WATCH_ROUND) {} else
