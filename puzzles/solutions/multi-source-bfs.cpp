#include <iostream>
#include <queue>
using namespace std;

struct Cell { int x, y; };
int n, m;
char grid[52][52];
int dist[52][52]; // -1: not reached yet
int dx[4] = {-1, 1, 0, 0};
int dy[4] = {0, 0, -1, 1};
queue<Cell> q;

void spread() {
    while (!q.empty()) {
        int x = q.front().x;
        int y = q.front().y;
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d];
            int ny = y + dy[d];
            if (nx < 1 || nx > n) continue;
            if (ny < 1 || ny > m) continue;
            if (grid[nx][ny] == '#') continue;
            if (dist[nx][ny] != -1) continue;
            // The first visit is the shortest.
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
}

int main() {
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            cin >> grid[i][j];
            dist[i][j] = -1;
        }

    // Every fire joins the queue first.
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            if (grid[i][j] == 'F') {
                dist[i][j] = 0;
                q.push({i, j});
            }
    spread();

    int minutes = 0;
    bool all_burn = true;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            if (grid[i][j] == '#') continue;
            if (dist[i][j] == -1)
                all_burn = false;
            if (dist[i][j] > minutes)
                minutes = dist[i][j];
        }
    if (!all_burn) minutes = -1;
    cout << minutes << endl;
    return 0;
}
