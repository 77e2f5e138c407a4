#include <bits/stdc++.h>
using namespace std;
int n, m, dist[505][505];
char maze[505][505];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) cin >> maze[i][j];
    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> frontier;
    dist[0][0] = 0;
    frontier.push({0, 0});
    while (!frontier.empty()) {
        auto [x, y] = frontier.front();
        frontier.pop();
        for (int k = 0; k < 4; k++) {
            int nx = x + dx[k], ny = y + dy[k];
            if (nx < 0 || nx >= n || ny < 0 || ny >= m) continue;
            if (maze[nx][ny] == '#' || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[x][y] + 1;
            frontier.push({nx, ny});
        }
    }
    cout << dist[n - 1][m - 1] << endl;
}
