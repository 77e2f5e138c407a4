#include <iostream>
using namespace std;

int n, m;
char grid[32][32];
// Row 0 and column 0 stay 0.
long long ways[32][32];

int main() {
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> grid[i][j];

    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            if (grid[i][j] == '#') continue;
            if (i == 1 && j == 1) {
                ways[i][j] = 1;
                continue;
            }
            // From above, or from the left.
            ways[i][j] = ways[i-1][j] + ways[i][j-1];
        }
    cout << ways[n][m] << endl;
    return 0;
}
