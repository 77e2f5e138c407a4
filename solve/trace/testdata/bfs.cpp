#include <cstdio>
#include <queue>
char grid[50][50];
int dist[50][50];
const int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%s", grid[i] + 1);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            dist[i][j] = -1;
    std::queue<std::pair<int, int>> q;
    dist[1][1] = 0;
    q.push({1, 1});
    while (!q.empty()) {
        int x = q.front().first, y = q.front().second;
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (grid[nx][ny] != '.' || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    printf("%d\n", dist[n][m]);
}
