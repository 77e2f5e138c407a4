#include <iostream>
using namespace std;

int n, solutions;
char board[12][12]; // 'Q' or '.'
// Which columns and diagonals hold a queen.
bool column[12], down[24], up[24];

// Fills the rows from row to n.
void place(int row) {
    if (row > n) {
        solutions++;
        return;
    }
    for (int col = 1; col <= n; col++) {
        int d = row - col + n;
        int u = row + col;
        if (column[col] || down[d] || up[u])
            continue;
        board[row][col] = 'Q';
        column[col] = down[d] = up[u] = true;
        place(row + 1);
        // Backtrack: take the queen away.
        column[col] = down[d] = up[u] = false;
        board[row][col] = '.';
    }
}

int main() {
    cin >> n;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            board[i][j] = '.';

    place(1);
    cout << solutions << endl;
    return 0;
}
