#include <iostream>
using namespace std;

int n, m;
char grid[52][52];
int room[52][52]; // 0: not visited yet
int dx[4] = {-1, 1, 0, 0};
int dy[4] = {0, 0, -1, 1};

// Write id into every cell of this room.
void flood(int x, int y, int id) {
    room[x][y] = id;
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d];
        int ny = y + dy[d];
        if (nx < 1 || nx > n) continue;
        if (ny < 1 || ny > m) continue;
        if (grid[nx][ny] == '#') continue;
        if (room[nx][ny] == 0)
            flood(nx, ny, id);
    }
}

int main() {
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> grid[i][j];

    int rooms = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            if (grid[i][j] == '#') continue;
            // Not visited: a new room.
            if (room[i][j] == 0) {
                rooms++;
                flood(i, j, rooms);
            }
        }
    cout << rooms << endl;
    return 0;
}
