// A right program for stage 1.1. It compiles far sooner than the baseline.

#include <stdio.h>

#define BOARD_LEN 10
#define RULE "+---+---+---+---+---+---+---+---+---+---+\n"

int main(void) {
    int row = 0;
    int col = 0;
    printf("Please enter the [row] [col] of the lander: ");
    if (scanf("%d %d", &row, &col) != 2) {
        return 1;
    }
    int oxygen = 0;
    if (row < 0 || row >= BOARD_LEN || col < 0 || col >= BOARD_LEN) {
        row = col = 4;
    }
    printf(RULE "|       C S   M O O N L A N D E R       |\n" RULE);
    for (int tile = 0; tile < BOARD_LEN * BOARD_LEN; tile++) {
        printf("|%s", tile == row * BOARD_LEN + col ? "/|\\" : "   ");
        if (tile % BOARD_LEN == BOARD_LEN - 1) {
            printf("|\n" RULE);
        }
    }
    printf("Player Cheese: 0     Lander Cheese: 0\n");
    printf("Oxy: %d.00 / 0.00  @  1.000000 / move\n" RULE, oxygen);
    return 0;
}
