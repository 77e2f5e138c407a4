// The fewest moves from S to G, or -1. The lines on standard error draw the search; a judge ignores them.
#include <stdio.h>

int rows, cols, dist[502][502], from[502][502], queue[502 * 502], head, tail;
char grid[502][502];
const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};

void reach(int r, int c, int moves) {
    dist[r][c] = moves;
    queue[tail++] = r * 502 + c;
    fprintf(stderr, "@write %d %d %d\n@paint %d %d yellow\n", r, c, moves, r, c);
}

void show_queue(void) {
    fprintf(stderr, "@show queue");
    for (int i = head; i < tail && i < head + 12; i++) fprintf(stderr, " %d,%d", queue[i] / 502, queue[i] % 502);
    fprintf(stderr, "\n");
}

int main(void) {
    static char buffer[1 << 16];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer); // or each line is a call to the system
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 1; r <= rows; r++) {
        if (scanf("%500s", grid[r] + 1) != 1) return 1;
        for (int c = 1; c <= cols; c++) {
            dist[r][c] = -1;
            if (grid[r][c] == 'S') reach(r, c, 0);
        }
    }
    show_queue();
    fprintf(stderr, "@step S is 0 moves away, and goes in the queue.\n");
    while (head < tail) {
        int r = queue[head] / 502, c = queue[head] % 502;
        head++;
        if (grid[r][c] == 'G') {
            printf("%d\n", dist[r][c]);
            while (grid[r][c] != 'S') {
                int way = from[r][c];
                fprintf(stderr, "@paint %d %d green\n@arrow %d %d %d %d\n", r, c, r - down[way], c - right[way], r, c);
                r -= down[way], c -= right[way];
            }
            fprintf(stderr, "@paint %d %d green\n", r, c);
            show_queue();
            fprintf(stderr, "@step G has left the queue. Going back the way each cell was reached gives a shortest path.\n");
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int y = r + down[way], x = c + right[way];
            if (y < 1 || y > rows || x < 1 || x > cols || grid[y][x] == '#' || dist[y][x] >= 0) continue;
            from[y][x] = way;
            reach(y, x, dist[r][c] + 1);
        }
        show_queue();
        fprintf(stderr, "@mark %d %d\n@paint %d %d cyan\n", r, c, r, c);
        fprintf(stderr, "@step Take (%d,%d) from the queue. Its new neighbours are at distance %d.\n", r, c, dist[r][c] + 1);
    }
    puts("-1");
    return 0;
}
