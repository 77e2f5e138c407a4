#include <iostream>
#include <queue>
using namespace std;

struct Cell { int x, y; };
int n, m;
int dist[52][52]; // -1: not reached yet
// The eight moves of a knight.
int dx[8] = {-2, -2, -1, 1, 2, 2, 1, -1};
int dy[8] = {-1, 1, 2, 2, 1, -1, -2, -2};

int main() {
    int sx, sy, gx, gy;
    cin >> n >> m >> sx >> sy >> gx >> gy;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            dist[i][j] = -1;

    queue<Cell> q;
    dist[sx][sy] = 0;
    q.push({sx, sy});
    while (!q.empty()) {
        int x = q.front().x;
        int y = q.front().y;
        q.pop();
        for (int d = 0; d < 8; d++) {
            int nx = x + dx[d];
            int ny = y + dy[d];
            if (nx < 1 || nx > n) continue;
            if (ny < 1 || ny > m) continue;
            if (dist[nx][ny] != -1) continue;
            // The first visit is the shortest.
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    cout << dist[gx][gy] << endl;
    return 0;
}
