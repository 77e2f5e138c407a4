#include <algorithm>
#include <iostream>
using namespace std;

int n, m;
int h[52][52];
int memo[52][52]; // 0: not computed yet
int dx[4] = {-1, 1, 0, 0};
int dy[4] = {0, 0, -1, 1};

// The longest run that starts at (x,y).
int ski(int x, int y) {
    if (memo[x][y] != 0) return memo[x][y];
    int best = 1;
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d];
        int ny = y + dy[d];
        if (nx < 1 || nx > n) continue;
        if (ny < 1 || ny > m) continue;
        if (h[nx][ny] < h[x][y])
            best = max(best, ski(nx, ny) + 1);
    }
    memo[x][y] = best;
    return best;
}

int main() {
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> h[i][j];

    int answer = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            answer = max(answer, ski(i, j));
    cout << answer << endl;
    return 0;
}
