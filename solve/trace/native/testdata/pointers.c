#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "local.h"

/* These are also the names of functions that the C library and the recorder use. */
int write[2], y1, time, open, mmap;
inline int read(void) { return getchar(); }
char buffer[1 << 16], rows[2][6];
long long huge[2000][2000];

int compare(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void fill(int n, int m, int grid[n][m]) {
    grid[1][1] = 6;                                  // grid = [[0 0] [0 6]]
}

int main(void) {
    int a, b, c, d, e, f, g;
    write[1] = y1 = time = open = mmap = read();     // write = [0 102]; y1 = 102; mmap = 102
    scanf("%s%s", rows[0], rows[1] + 1);             // rows = [[i r s t \x00 \x00] [\x00 l i n e \x00]]
    scanf("%d%d%d%d%d%d%d", &a, &b, &c, &d, &e, &f, &g); // a = 1; g = 7
    fread(buffer, 1, sizeof buffer, stdin);          // buffer = [\n e n d \n \x00 \x00 \x00 \x00 \x00 \x00 \x00 of 65536]
    memset(huge, -1, sizeof huge);
    long long *corner = &huge[1999][1998];           // corner = [-1 -1]
    int **table = calloc(2, sizeof *table);          // table = [unset unset]
    table[0] = calloc(3, sizeof(int));
    table[0][2] = square(3);                         // table = [[0 0 9] unset]; headerCallCount = 1
    table[0] = realloc(table[0], 40 * sizeof(int));
    table[0] = realloc(table[0], 4 * sizeof(int));
    table[0][3] = 1, table[0][0] = 5;                // table = [[5 0 9 1] unset]
    qsort(table[0], 4, sizeof(int), compare);        // table = [[0 1 5 9] unset]
    int *middle = table[0] + 2, *single = &a;        // middle = [5 9]; single = [1]
    free(table[0]);
    int *other = malloc(4 * sizeof(int));
    memset(other, 0, 4 * sizeof(int));               // table = [[0 1 5 9] unset]
    int grid[2][2] = {0}, zeros[100] = {0};          // zeros = [0 0 0 0 0 0 0 0 0 0 0 0 of 100]
    fill(2, 2, grid);
    struct { int count, cells[2]; } board = {1, {2, 3}};
    int *cells = board.cells, *count = &board.count; // cells = [2 3]; count = [1]
    char text[8];
    sprintf(text, "%d,%d", 123, 456);                // text = [1 2 3 , 4 5 6 \x00]
    strtok(text, ",");                               // text = [1 2 3 \x00 4 5 6 \x00]
    strcpy(text, "ab");                              // text = [a b \x00 \x00 4 5 6 \x00]
    int overflowed = 2147483647;
    overflowed += a;                                 // overflowed = -2147483648
    printf("%d\n", *single);
    return 0;
}
