/* Goes before each file of the copy that has probes. `probes.c` defines these functions. */
#include <stdio.h>

void moonlander_probe(int probe);
int moonlander_read(int result);
char *moonlander_read_line(char *result);

#undef getchar
#undef getc
#define scanf(...) moonlander_read((scanf)(__VA_ARGS__))
#define fscanf(...) moonlander_read((fscanf)(__VA_ARGS__))
#define getchar() moonlander_read((getchar)())
#define getc(file) moonlander_read((getc)(file))
#define fgetc(file) moonlander_read((fgetc)(file))
#define fgets(...) moonlander_read_line((fgets)(__VA_ARGS__))
