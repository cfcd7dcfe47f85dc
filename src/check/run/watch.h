/* Goes before each file of a program, and marks in its stdout which line prints, reads or loops.
   A mark is \1\3, a letter, the line, a space, the file and \2. `marks.rs` takes them out again. */
#include <stdio.h>

#define WATCH_QUOTE(text) #text
#define WATCH_NUMBER(line) WATCH_QUOTE(line)
#define WATCH_MARK(letter) "\1\3" letter WATCH_NUMBER(__LINE__) " " __FILE__ "\2"

/* Declared here, as a program may use the other names of these headers for its own things. */
char *getenv(const char *name);
char *strstr(const char *text, const char *part);
void _Exit(int status);
/* Weak, because dcc also links each program without the sanitizers. */
__attribute__((weak))
void __sanitizer_symbolize_pc(void *address, const char *format, char *place, size_t size);

/* So that a crash loses nothing that was printed. Windows cannot buffer by the line. */
__attribute__((constructor)) static void watch_start(void) {
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0);
#else
    setvbuf(stdout, NULL, _IOLBF, 1 << 16);
#endif
}

/* Before a board's line of oxygen, says where its function was called. */
static inline void watch_caller(const char *arguments, void *return_address) {
#ifdef WATCH_HAS_SYMBOLS
    char place[1024];
    if (strstr(arguments, "Oxy") && getenv("WATCH_CALLERS")) {
        __sanitizer_symbolize_pc(return_address, "%l %s", place, sizeof place);
        fprintf(stdout, "\1\3c%s\2", place);
    }
#endif
}

static inline int watch_printed(int result) {
    fputs("\1\3e0 \2", stdout);
    return result;
}

static inline int watch_read(int result) {
    /* A person would not have typed any more yet, so this read would still be waiting. */
    if (feof(stdin) && getenv("WATCH_WAITING")) {
        _Exit(0);
    }
    return watch_printed(result);
}

static inline int watch_loop(const char *mark) {
    static unsigned rounds;
    if (++rounds % 65521 == 0) {
        fputs(mark, stdout);
        fflush(stdout);
    }
    return 0;
}

#define WATCH_PRINT(call, arguments) \
    (watch_caller(arguments, __builtin_return_address(0)), \
     fputs(WATCH_MARK("p"), stdout), watch_printed(call))
#define WATCH_READ(call) (fputs(WATCH_MARK("r"), stdout), fflush(stdout), watch_read(call))

#undef printf
#undef putchar
#undef getchar
#define printf(...) WATCH_PRINT((printf)(__VA_ARGS__), #__VA_ARGS__)
#define puts(text) WATCH_PRINT((puts)(text), "")
#define putchar(character) WATCH_PRINT((putchar)(character), "")
#define scanf(...) WATCH_READ((scanf)(__VA_ARGS__))
#define getchar() WATCH_READ((getchar)())
#define while(...) while (watch_loop(WATCH_MARK("l")), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (watch_loop(WATCH_MARK("l"))) {} else
